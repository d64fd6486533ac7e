"""A table of one button and a ring. With no views or menus to load, it fits a Pico's heap."""
