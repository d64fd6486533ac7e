@echo off
rem Installs Fritillus from this folder, leaves an icon, and starts it.
setlocal
pushd "%~dp0"
if not exist pyproject.toml (
    echo First right-click the zip and choose Extract All. Then open this file in the new folder.
    goto stop
)

set "PATH=%PATH%;%USERPROFILE%\.local\bin"
call uv --version >nul 2>nul
if errorlevel 1 powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"

rem Windows on ARM runs this Python too, and every package has a wheel for it.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.12-windows-x86_64-none"
call uv tool install --force --reinstall-package fritillus ".[boards]"
rem Only new boards need esptool, so it must not stop the rest.
if errorlevel 1 call uv tool install --force --reinstall-package fritillus .
if errorlevel 1 (
    echo Fritillus was not installed. Quit it if it is running, check the internet, and try again.
    goto stop
)

for /f "delims=" %%F in ('uv tool dir --bin') do set "PATH=%%F;%PATH%"
cd /d "%USERPROFILE%"
call fritillus icon
if errorlevel 1 pause
start "Fritillus" /min fritillus
exit /b 0

:stop
pause
exit /b 1
