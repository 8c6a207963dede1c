"""Drives the Python programs, and prints what harness.rs prints for the Rust ones.

CPython's own generators do the work. The deliberate differences are all in `Link` and `drop`.
"""

import inspect
import sys

assert sys.version_info >= (3, 13), "before 3.13, close() discards the return value"

laps = 0
offered = None


class Error(Exception):
    def __init__(self, code):
        self.code = code


class Own(Error):
    """An error that a body raised, and that was not thrown to it."""


class Ignored(BaseException):
    """Tells a parent that its delegate yielded while it was being closed."""


class Abandoned(BaseException):
    """Unwinds a generator through its guards, and not through its cleanups."""


class Guard:
    def __init__(self, number):
        self.number = number

    def __enter__(self):
        pass

    def __exit__(self, *_):
        log(f"drop {self.number}")


def log(event):
    print(event, end="; ")


def note(value):
    log(f"note {value}")
    return value


def more():
    global laps
    laps += 1
    return laps % 3 != 0 and laps < 12


def check(code):
    if code % 3 == 0:
        raise Own(code)
    return code


def offer(value):
    """Remembers a yielded value, since close() discards it."""
    global offered
    offered = value
    return value


def cleans_up():
    return not isinstance(sys.exception(), Abandoned)


def drop(generator):
    """One close. If the body yields in it, only destructors run from there."""
    try:
        generator.close()
    except Error:
        pass
    except RuntimeError:
        try:
            generator.throw(Abandoned())
        except Abandoned:
            pass


class Link:
    """Stands between a `yield from` and its delegate."""

    def __init__(self, delegate, sends, same_error):
        self.delegate = delegate
        self.sends = sends
        self.same_error = same_error
        self.ignored_close = False
        # An error that the delegate cannot take. It is raised in the parent once the delegate has closed.
        self.waiting = None

    def __iter__(self):
        return self

    def __next__(self):
        if self.ignored_close:
            self.ignored_close = False
            return offered
        return self.send(None)

    def send(self, value):
        try:
            return self.call(self.delegate.send, value if self.sends else None)
        except (StopIteration, GeneratorExit):
            if self.waiting:
                raise self.waiting
            raise

    def throw(self, error):
        if isinstance(error, Abandoned):
            drop(self.delegate)
        elif self.same_error:
            return self.delegate.throw(error)
        else:
            self.close(waiting=error)
        raise error

    def close(self, waiting=None):
        """If the delegate yields, so does its parent, where Python would raise RuntimeError."""
        self.waiting = waiting
        try:
            self.call(self.delegate.close)
        except RuntimeError:
            self.ignored_close = True
            raise Ignored

    def call(self, method, *arguments):
        """Converts an error of another type, as `From` does."""
        try:
            return method(*arguments)
        except Error as error:
            raise error if self.same_error else Own(error.code + 100)


def step(method, argument):
    try:
        return f"Yielded({method(argument)})"
    except StopIteration as stop:
        return "Exhausted" if stop.value is None else f"Returned({stop.value})"
    except GeneratorExit:
        return "Exhausted"
    except Error as error:
        return f"Raised(Fault({error.code}))"


def results(generator):
    try:
        for value in generator:
            yield f"Ok({value})", value % 2 == 0
    except GeneratorExit:
        pass
    except Error as error:
        yield f"Err(Fault({error.code}))", False


def answer(generator, call, number):
    match call:
        case "r":
            return step(generator.send, None)
        case "s":
            try:
                return f"Ok({step(generator.send, number)})"
            except TypeError:
                return f"Err(NotStarted({number}))"
        case "t":
            return step(generator.throw, Error(number))
        case "e":
            while (last := step(generator.send, None)).startswith("Yielded"):
                log(last)
            return last
        case "l":
            return f"[{', '.join(item for item, _ in results(generator))}]"
        case "f" | "p":
            return next((f"Some({item})" for item, is_wanted in results(generator) if is_wanted), "None")
        case "c":
            try:
                value = generator.close()
                return "Ok(None)" if value is None else f"Ok(Some({value}))"
            except Error as error:
                return f"Err(Raised(Fault({error.code})))"
            except RuntimeError:
                return f"Err(Ignored({offered}))"


def drive(make, scripts):
    global laps
    statuses = {inspect.GEN_CREATED: "Created", inspect.GEN_SUSPENDED: "Suspended", inspect.GEN_CLOSED: "Finished"}
    for script in scripts:
        laps = 0
        log(f"script {script}")
        generator = make()
        for number, call in enumerate(script, 50):
            log(f"{call}: {answer(generator, call, number)} {statuses[inspect.getgeneratorstate(generator)]}")
        drop(generator)
        print()
