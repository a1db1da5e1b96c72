import pytest

from typewriter.cli import main


@pytest.fixture
def run(capsys):
    """Runs the command line, and gives its exit code, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exit_:
            main([str(argument) for argument in arguments])
        return exit_.value.code, *capsys.readouterr()

    return run
