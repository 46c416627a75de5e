"""The `sqlfs` program."""

import gc
import os
import signal


def main() -> None:
    # Imports and readers make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(200_000)
    # Nothing here needs BLAS, whose threads would each spin for a while once NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    started = interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        if not started:  # There is nothing to undo yet, and an import may not expect this.
            os._exit(130)
        interrupted = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    from sqlfs.cli import run

    try:
        started = True
        run()
    except BaseException:
        # A library that Ctrl-C catches in a call back to Python reports an error of its own.
        if interrupted:
            raise SystemExit(130) from None
        raise
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
