import CalEvents

/// One version in a contest.
struct Entrant {
    let revision: Revision
    let source: SourceText
}

/// Picks, for each slot, the version that counts: the higher `SEQUENCE`, then the later change, then the last read.
struct Contest<Slot: Hashable> {
    enum Outcome { case won, unchanged, lost }

    private let slots: [Slot]
    private let entrants: [Entrant]
    /// The index of the version that each slot had before, and has now.
    private var held: [Slot: Int] = [:]
    private var best: [Slot: Int] = [:]

    /// Versions before `firstIncoming` are those that were there already.
    init(slots: [Slot], firstIncoming: Int, entrants: [Entrant]) {
        (self.slots, self.entrants) = (slots, entrants)
        for index in slots.indices {
            if index == firstIncoming { held = best }
            if best[slots[index]].map({ entrants[$0].revision <= entrants[index].revision }) ?? true {
                best[slots[index]] = index
            }
        }
        // The same version again leaves the stored one in place, so that importing twice changes nothing.
        for (slot, old) in held {
            guard let new = best[slot], entrants[old].revision == entrants[new].revision, isSame(old, new) else {
                continue
            }
            best[slot] = old
        }
    }

    /// The indices of the versions that count, in the order in which they were read.
    var winners: [Int] { best.values.sorted() }

    func outcome(of index: Int) -> Outcome {
        guard let winner = best[slots[index]], winner != index else {
            return held[slots[index]].map { isSame($0, index) } == true ? .unchanged : .won
        }
        return isSame(winner, index) ? .unchanged : .lost
    }

    private func isSame(_ first: Int, _ second: Int) -> Bool {
        first == second || entrants[first].source.isEquivalent(to: entrants[second].source)
    }
}
