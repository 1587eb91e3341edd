"""Starting up makes many objects and almost no garbage. The worker turns the collector on again afterwards."""

import gc

gc.disable()
