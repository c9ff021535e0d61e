"""Starts the generator of a checkout or an installed tree: `python3 gen/launch.py ARGUMENT...`.

Python puts a script's folder on the module path, where `-m` would put the current one. So this finds the
package with no set-up, and a user's json.py or types.py cannot hide the standard module.
"""

import sys

from ferrule_gen.__main__ import main

sys.exit(main())
