"""The page's modules as one script, since fetching each takes a browser longer than running all.

They use only `import { a, b } from "./c.js"`, `import "./c.js"` and `export` before a declaration,
and no two import each other.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)


def bundle(sources: Mapping[str, str]) -> str:
    """A module that runs these, each after its imports, and exports them by name as `modules`."""
    exports = {name: _EXPORT.findall(source) for name, source in sources.items()}
    needs: dict[str, list[str]] = {name: [] for name in sources}

    def wrapped(name: str) -> str:
        def link(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            wanted = re.findall(r"\w+", found[1] or "")
            if missing := set(wanted).difference(exports[other]):
                raise ImportError(f"{name} imports {sorted(missing)}, which {other} lacks.")
            needs[name].append(other)
            return f'const {{ {", ".join(wanted)} }} = modules["{other}"];'

        body = _EXPORT.sub("", _IMPORT.sub(link, sources[name]))
        return (
            f'modules["{name}"] = (() => {{\n{body}return {{ {", ".join(exports[name])} }};\n}})();'
        )

    parts = {name: wrapped(name) for name in sources}
    order = TopologicalSorter(needs).static_order()
    return "\n".join(["export const modules = {};", *map(parts.__getitem__, order)])
