from graphlib import CycleError

import pytest

from tagkin.web.bundle import bundle


def test_a_module_runs_after_what_it_imports():
    script = bundle(
        {
            "a/main.js": 'import {\n  one,\n  Two,\n} from "../z.js";\nimport "./e.js";\nuse();\n',
            "a/e.js": "effect();\n",
            "z.js": "export const one = 1;\nexport class Two {}\n",
        }
    )
    assert script.index("use()") > max(script.index("effect()"), script.index("class Two"))
    assert 'const { one, Two } = modules["z.js"];' in script and "return { one, Two };" in script


def test_a_wrong_name_and_a_cycle_are_refused():
    with pytest.raises(ImportError, match=r"a\.js imports \['x'\], which b\.js lacks"):
        bundle({"a.js": 'import { x } from "./b.js";', "b.js": "const x = 1;"})
    with pytest.raises(CycleError):
        bundle({"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'})
