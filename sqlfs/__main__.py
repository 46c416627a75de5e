"""The `sqlfs` program."""

import gc


def main() -> None:
    # Imports and readers make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(200_000)
    from sqlfs.cli import run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
