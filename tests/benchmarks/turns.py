"""Run jobs in short turns, to compare their processor times on a machine whose speed drifts."""

import multiprocessing

import psutil

TURN_S = 0.1  # long enough that refilling the processor's caches counts for little


def in_turns(*jobs):
    """The number that each job returns. Each has a process, and only one runs at a time."""
    forking = multiprocessing.get_context("fork")
    results = forking.RawArray("d", len(jobs))

    def run(place):
        results[place] = jobs[place]()

    workers = [forking.Process(target=run, args=[place]) for place in range(len(jobs))]
    try:
        for worker in workers:
            worker.start()
            psutil.Process(worker.pid).suspend()
        while unfinished := [worker for worker in workers if worker.is_alive()]:
            for worker in unfinished:
                psutil.Process(worker.pid).resume()
                worker.join(TURN_S)
                if worker.is_alive():
                    psutil.Process(worker.pid).suspend()
    finally:
        for worker in forking.active_children():
            worker.kill()  # a suspended process would outlive Ctrl+C
    assert not any(worker.exitcode for worker in workers), "a job failed"
    return list(results)
