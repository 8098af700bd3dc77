"""Updates catalogues from the source, and lists what is left to translate."""

import argparse
import json
import sys

from uno_site.translations import editing, sources


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m uno_site.translations", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CATALOGUE", help=f"{', '.join(sources.CATALOGUES)}; default all")
    parser.add_argument("--locale", default="zh_Hans")
    parser.add_argument("--fill", action="store_true", help='read {"English": "translation"} from standard input')
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(sources.CATALOGUES):
        parser.error(f"no such catalogue: {', '.join(sorted(unknown))}")
    try:
        fill = json.load(sys.stdin) if arguments.fill else {}
    except ValueError as error:
        parser.error(f"standard input is not JSON: {error}")
    left = 0
    for name in arguments.names or sources.CATALOGUES:
        editing.update(name, arguments.locale, fill)
        found = [*editing.problems(name, arguments.locale), *editing.clashes(name, arguments.locale)]
        print(
            f"{editing.path_of(name, arguments.locale).relative_to(sources.ROOT)}: {len(found)} to mend",
            *found,
            sep="\n",
        )
        left += len(found)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
