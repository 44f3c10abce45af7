"""The benchmark harness. tools/bench starts it, and docs/benchmarking.md describes it."""
import signal
import sys

import contest
import suite
from program import Failure


def main(arguments: list[str]) -> int:
    # So that scratch folders and children are cleaned up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if "--" in arguments:
            split = arguments.index("--")
            return contest.main(arguments[:split], arguments[split + 1:])
        return suite.main(arguments)
    except Failure as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
