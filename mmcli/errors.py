"""The failures that a user can cause. The command line prints each as one line and exits with its code."""

FAILED = 1  # the exit code when `--check` fails, or some of a sweep's runs do
INTERRUPTED = 130  # what a shell reports for Ctrl-C


class MmcliError(Exception):
    exit_code = 2


class InputError(MmcliError):
    """Bad input. With `source` and `column` (from 1), a caret is drawn under the fault."""

    def __init__(self, message: str, source: str | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.source = source
        self.column = column


class LimitError(MmcliError):
    """Input that is well formed, but past a stated limit."""

    exit_code = 3
