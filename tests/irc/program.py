"""A program that a test starts, kills and starts again."""

from pathlib import Path

from gameroom.cli.play.process import Process, read_text


class Program:
    """`process` is its present or last run, and `log` has the output of all its runs."""

    def __init__(self, name, directory, log_name=None):
        self.name = name
        self.directory = Path(directory).absolute()
        self.directory.mkdir(parents=True, exist_ok=True)
        self.log_file = self.directory / (log_name or f"{name}.out")
        self.process = None

    @property
    def running(self):
        return self.process is not None and self.process.child.poll() is None

    @property
    def pid(self):
        return self.process.child.pid

    @property
    def log(self):
        return read_text(self.log_file)

    def spawn(self, command, environment=None):
        assert not self.running, f"{self.name} is already running"
        self.kill()
        self.process = Process(self.name, command, self.directory, self.log_file, environment)

    def stop(self):
        if self.process:
            self.process.close()

    def kill(self):
        if self.process:
            self.process.child.kill()
            self.process.close()
