"""Solves puzzles with puzzlekit, and prints the CPU time and the answer for each.

Usage: solve_with_puzzlekit.py SECONDS, where each line of the input is {"genre", "puzzle"}.
The time of importing is left out. An answer is null if puzzlekit found none in time.
"""

import io
import json
import sys
import time

import puzzlekit

Rows = list[list[str]]

NAMES = {
    "dominosa": "dominos",
    "easy-as-abc": "abc_end_view",
    "kenken": "ken_ken",
    "ripple-effect": "hakyuu",
    "skyscrapers": "skyscraper",
    "star-battle": "starbattle",
    "str8ts": "str8t",
    "sudoku16": "sudoku",
    "tents": "tent",
    "thermometers": "thermometer",
}
LEFT_SIDE = 4
REPEATED_SECONDS = 0.1


def inside_of_loop(sides: list[str]) -> list[str]:
    """Turns a row of side masks into a row of cells inside and outside the loop."""
    row, inside = [], False
    for mask in sides:
        inside ^= mask != "-" and bool(int(mask) & LEFT_SIDE)
        row.append("x" if inside else "-")
    return row


def as_cluework_writes(genre: str, rows: Rows) -> Rows:
    if genre == "slitherlink":
        return [inside_of_loop(row) for row in rows]
    if genre == "akari":
        return [[token if token == "o" else "-" for token in row] for row in rows]
    return rows


def solve(genre: str, puzzle: str, seconds: float) -> Rows | None:
    options = {"time_limit_sec": seconds, "num_search_workers": 1}
    try:
        result = puzzlekit.solve(puzzle, NAMES.get(genre, genre.replace("-", "_")), options)
    except (ValueError, IndexError):  # It lacks the genre, or cannot read or model the board.
        return None
    if not result.is_solved:
        return None
    return as_cluework_writes(genre, [list(map(str, row)) for row in result.sol_grid.matrix])


def timed(genre: str, puzzle: str, seconds: float, repeats: int) -> tuple[float, Rows | None]:
    start = time.process_time()
    solutions = [solve(genre, puzzle, seconds) for _ in range(repeats)]
    return (time.process_time() - start) / repeats, solutions[0]


def main() -> None:
    seconds, answers = float(sys.argv[1]), sys.stdout
    sys.stdout = io.StringIO()  # Some of its solvers print as they go.
    for line in sys.stdin:
        record = json.loads(line)
        question = (record["genre"], record["puzzle"], seconds)
        cpu, solution = timed(*question, 1)
        # Cluework is timed in a batch of copies, so the peer gets warm caches too.
        if solution is not None and cpu < REPEATED_SECONDS:
            cpu, _ = timed(*question, int(REPEATED_SECONDS / cpu))
        print(json.dumps({"cpu": cpu, "solution": solution}), file=answers)
        answers.flush()


if __name__ == "__main__":
    main()
