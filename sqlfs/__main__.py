"""The `sqlfs` program."""

import gc
import signal


def main() -> None:
    # Imports and readers make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(200_000)
    # Until a command starts there is nothing to undo, so Ctrl-C can simply end the process.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from sqlfs.cli import run

    try:
        signal.signal(signal.SIGINT, handler)
        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
