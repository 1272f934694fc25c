import CalEvents

/// The merge for versions that have no common past: in each slot the higher `SEQUENCE` counts, then the later change,
/// then the one read last.
struct Ranking {
    enum Outcome {
        case won
        /// It says what the version that counts says.
        case unchanged
        case lost
    }

    /// What to do with a version that differs from the held one only in a later `DTSTAMP`.
    enum NewStamps {
        case ignored
        case taken
    }

    /// What versions must share to compete. A cancellation, and each attendee's reply, compete among themselves.
    private struct Contest: Hashable {
        let slot: Slot
        let role: ComponentReading.Role
        let respondent: String?
    }

    let slots: Slots
    /// The held versions, then the incoming ones.
    private let entrants: [ComponentReading]
    private let heldCount: Int
    private let contests: [Contest]
    /// For each contest, the index of the entrant that counted before, and of the one that counts.
    private var holders: [Contest: Int] = [:]
    private var leaders: [Contest: Int] = [:]

    init(held: [ComponentReading], incoming: [ComponentReading], newStamps: NewStamps) {
        let entrants = held + incoming
        let slots = Slots(entrants)
        self.entrants = entrants
        self.slots = slots
        heldCount = held.count
        contests = entrants.map { Contest(slot: slots[$0], role: $0.role, respondent: Reply($0)?.respondent) }

        enter(0..<heldCount)
        holders = leaders
        enter(heldCount..<entrants.count)

        // Beside a message, a stamp can decide which of the two counts.
        let hasMessages = entrants.contains { $0.role != .statement }
        keepHolders(despiteNewStamps: newStamps == .ignored && !hasMessages)
    }

    /// The versions that count, in the order in which they were read.
    var winners: [ComponentReading] { leaders.values.sorted().map { entrants[$0] } }

    func outcome(ofIncoming position: Int) -> Outcome {
        let index = heldCount + position
        let contest = contests[index]

        if let leader = leaders[contest], leader != index {
            guard saySame(leader, index) else { return .lost }
            return .unchanged
        }
        if let holder = holders[contest], saySame(holder, index) {
            return .unchanged
        }
        return .won
    }

    private mutating func enter(_ indices: Range<Int>) {
        for index in indices {
            if let leader = leaders[contests[index]], entrants[leader].revision > entrants[index].revision {
                continue
            }
            leaders[contests[index]] = index
        }
    }

    /// The same version again leaves the held one in place, so that importing twice stores nothing.
    private mutating func keepHolders(despiteNewStamps: Bool) {
        for (contest, holder) in holders {
            guard let leader = leaders[contest] else { continue }
            let mayStay = despiteNewStamps || entrants[holder].revision == entrants[leader].revision
            if mayStay, saySame(holder, leader) {
                leaders[contest] = holder
            }
        }
    }

    private func saySame(_ first: Int, _ second: Int) -> Bool {
        first == second || entrants[first].source.isEquivalent(to: entrants[second].source)
    }
}
