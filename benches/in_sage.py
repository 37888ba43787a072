"""Times one question in Sage, and prints the median and the answer as JSON.

    in_sage.py count RULE DEPTH PATTERN | language RULE LENGTH | complexity RULE LENGTH

peers.py runs it as a process of its own, under a timeout, since Sage's time and memory grow quickly with the input.
"""

import json
import resource
import statistics
import sys
import time
from typing import Any

MAX_BYTES = 2 << 30
ROUNDS = 3


def grown(rule: str, depth: int) -> str:
    word, blocks = "0", {ord(entry[0]): entry[3:] for entry in rule.split(",")}
    for _ in range(depth):
        word = word.translate(blocks)
    return word


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    from passagemath_combinat import Word, WordMorphism

    question, rule, size, *pattern = sys.argv[1:]
    times = []
    for _ in range(ROUNDS):
        # Everything is made anew, so that no cached result helps. Building the word is not timed.
        answer: Any
        if question == "count":
            # Of Sage's kinds of word, one made from a list is the quickest to search.
            word, factor = Word(list(grown(rule, int(size)))), Word(list(*pattern))
            began = time.perf_counter()
            answer = word.number_of_factor_occurrences(factor)
        else:
            morphism = WordMorphism(rule)
            began = time.perf_counter()
            answer = ["".join(factor) for factor in morphism.language(int(size))]
            if question == "complexity":
                # Cutting the longest factors short is several times as quick as Sage's suffix tree.
                answer = [len({factor[:length] for factor in answer}) for length in range(1, int(size) + 1)]
        times.append(time.perf_counter() - began)
    answer = int(answer) if question == "count" else sorted(answer)
    print(json.dumps({"seconds": statistics.median(times), "answer": answer}))


if __name__ == "__main__":
    main()
