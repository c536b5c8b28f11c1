import sys


def run() -> None:
    try:
        from .cli.main import main

        main(prog_name="rummisolve")
    except KeyboardInterrupt:  # while the command was still loading
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    run()
