from fritillus.board.splash import Splash

splash = Splash()  # before the rest is compiled, which takes seconds

from fritillus.board.runner import Runner  # noqa: E402

runner = Runner(splash)

if __name__ == "__main__":
    while True:
        runner.step()
