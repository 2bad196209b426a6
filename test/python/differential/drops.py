"""Reports the draws that were dropped, so that a recipe cannot pass by dropping what fails."""

from collections import Counter, defaultdict

# A recipe fails if it drops more than this share of its draws.
MAX_SHARE = 0.5
# With fewer drops than this, a high share may be chance.
_FEWEST_TO_JUDGE = 25


def report_drops(tally, judge):
    """Prints each recipe's share, from the counts of `Draw.follow`. Returns whether all pass."""
    reasons = defaultdict(Counter)
    for (recipe, reason), count in tally.items():
        reasons[recipe][reason] = count
    passes = True
    for recipe, counts in sorted(reasons.items()):
        draws = counts.total()
        dropped = draws - counts.pop(None, 0)
        if not dropped:
            continue
        fails = judge and dropped >= _FEWEST_TO_JUDGE and dropped > MAX_SHARE * draws
        passes &= not fails
        why = "; ".join(f"{count}: {reason}" for reason, count in counts.most_common())
        verdict = "FAIL" if fails else "DROPS"
        print(f"{verdict} {recipe}: {dropped / draws:.0%} of {draws} draws are dropped ({why})")
    return passes
