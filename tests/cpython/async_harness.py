# Follows harness.py, and drives async generators as async_harness.rs does.
#
# CPython's own async generators do the work. They can neither return a value nor delegate, so `Return` and `AsyncLink`
# add those.

WAITING = object()


class Return(BaseException):
    def __init__(self, value):
        self.value = value


class Pause:
    def __await__(self):
        yield WAITING


async def wait(value):
    with Guard(1000 + value):
        if value % 4 != 0:
            await Pause()
    return value


class Polled:
    """Polls an async generator. Each call gives a yielded value or WAITING, or raises how the generator ended."""

    def __init__(self, generator):
        self.generator = generator
        # The call that is waiting, if one is.
        self.call = None

    def send(self, value):
        return self.poll(self.call or self.generator.asend(value), lambda call: call.send(None))

    def throw(self, error):
        """A close is a throw of GeneratorExit, since `aclose` discards what the generator answers."""
        if self.call:
            return self.poll(self.call, lambda call: call.throw(error))
        if self.status() == "Finished":
            raise error
        return self.poll(self.generator.athrow(error), lambda call: call.send(None))

    def poll(self, call, advance):
        self.call = None
        try:
            waiting = advance(call)
        except StopIteration as item:
            return item.value
        self.call = call
        return waiting

    def status(self):
        statuses = {inspect.AGEN_CREATED: "Created", inspect.AGEN_CLOSED: "Finished"}
        return statuses.get(inspect.getasyncgenstate(self.generator), "Suspended")

    def drop(self):
        """One poll of a close. If the body yields or waits in it, only destructors run from there."""
        try:
            self.throw(GeneratorExit())
            self.throw(Abandoned())
        except (Error, Return, GeneratorExit, Abandoned):
            pass


class AsyncLink:
    """PEP 380, with the differences of `Link`. The parent yields or waits as `item` says, until `result` is set."""

    def __init__(self, delegate, sends, same_error):
        self.delegate = Polled(delegate)
        self.sends = sends
        self.same_error = same_error
        self.is_closing = False
        self.waiting = None
        self.item = self.result = None

    def advance(self, value, interrupt):
        match interrupt:
            case Abandoned():
                self.delegate.drop()
                raise interrupt
            case GeneratorExit():
                self.waiting = None
            case Error() if not self.same_error:
                self.waiting, interrupt = interrupt, GeneratorExit()
        if interrupt or not self.delegate.call:
            self.is_closing = isinstance(interrupt, GeneratorExit)
        try:
            self.item = self.delegate.throw(interrupt) if interrupt else self.delegate.send(value if self.sends else None)
        except Error as error:
            raise error if self.same_error else Own(error.code + 100)
        except (Return, GeneratorExit) as end:
            if self.waiting:
                raise self.waiting
            if self.is_closing or isinstance(end, GeneratorExit):
                raise GeneratorExit
            self.result = end.value


def async_answer(generator, call, number):
    """A capital letter is a call that is polled once and then dropped."""
    is_patient, call = call.islower(), call.lower()
    is_send, is_close = call == "s", call == "c"
    if is_send and generator.call:
        return f"Err(NotStarted({number}))"
    try:
        match call:
            case "t":
                item = generator.throw(Error(number))
            case "c":
                item = generator.throw(GeneratorExit())
            case _:
                item = generator.send(number if is_send else None)
        while is_patient and item is WAITING:
            log("waits")
            item = generator.send(None)
        if item is WAITING:
            return "Pending"
        step, closed = f"Yielded({item})", f"Err(Ignored({item}))"
    except TypeError:
        return f"Err(NotStarted({number}))"
    except Return as end:
        step, closed = f"Returned({end.value})", f"Ok(Some({end.value}))"
    except (GeneratorExit, StopAsyncIteration):
        step, closed = "Exhausted", "Ok(None)"
    except Error as error:
        step = f"Raised(Fault({error.code}))"
        closed = f"Err({step})"
    return closed if is_close else f"Ok({step})" if is_send else step


def drive(make, scripts):
    global laps
    for script in scripts:
        laps = 0
        log(f"script {script}")
        generator = Polled(make())
        for number, call in enumerate(script, 50):
            log(f"{call}: {async_answer(generator, call, number)} {generator.status()}")
        generator.drop()
        print()
