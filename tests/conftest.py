import gc


def pytest_collection_finish():
    """Modules and collected tests live for the whole run, so the garbage collector need not keep scanning them."""
    gc.freeze()
    gc.set_threshold(20_000)
