import CalDates
import CalEvents

/// The merge for versions that have no common past: in each slot the higher `SEQUENCE` wins, then the later change,
/// then the one read last.
struct Ranking {
    enum Outcome {
        case won
        /// It says the same as the winner.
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
    /// For each contest, the index of the best held version, and of the best of all.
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

        // Beside a message, a stamp can decide which of the two wins.
        let hasMessages = entrants.contains { $0.role != .statement }
        keepHolders(despiteNewStamps: newStamps == .ignored && !hasMessages)
    }

    /// In the order in which they were read.
    var winners: [ComponentReading] { leaders.values.sorted().map { entrants[$0] } }

    func outcome(ofIncoming position: Int) -> Outcome {
        let index = heldCount + position
        let contest = contests[index]

        if let leader = leaders[contest], leader != index {
            return saySame(leader, index) ? .unchanged : .lost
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

/// Finds the overrides that have been deleted from their series.
///
/// Ranking alone would keep each for ever, because a deleted override has no later version to lose to. What shows that
/// it is gone is a newer main event in a file that lacks it.
struct DeletedOverrides {
    /// Indices into the held versions followed by the incoming ones.
    private(set) var indices: Set<Int> = []

    private let entrants: [ComponentReading]
    private let slots: Slots
    private let protected: Set<Revision>
    /// The overrides that are not deleted so far, by their slots.
    private var liveOverrides: [Slot: [Int]] = [:]
    private var newestMain: Event?

    /// - Parameter protected: The revisions of the overrides that were edited here, which no file has had.
    init(held: [ComponentReading], incoming: [IncomingComponent], protected: Set<Revision>) {
        entrants = held + incoming.map(\.version)
        slots = Slots(entrants)
        self.protected = protected

        review(file: Array(held.indices), isMessage: false)

        let files = Dictionary(grouping: incoming.indices) { incoming[$0].file }
        for (_, positions) in files.sorted(by: { $0.key < $1.key }) {
            let isMessage = positions.contains { incoming[$0].isMessage || incoming[$0].isFromPartOfFile }
            review(file: positions.map { held.count + $0 }, isMessage: isMessage)
        }
    }

    private mutating func review(file: [Int], isMessage: Bool) {
        let statements = file.filter { entrants[$0].role == .statement && entrants[$0].event != nil }
        var overrides = statements.filter { !entrants[$0].isMainEvent }
        let mains = statements.compactMap { entrants[$0].event }.filter { $0.recurrenceID == nil }

        if let main = mains.max(by: { $0.revision < $1.revision }) {
            if let newestMain, main.revision < newestMain.revision {
                overrides = dropOutdated(overrides, thatCameWith: main, behind: newestMain)
            } else {
                dropOverrides(missingFrom: Set(file.map { slots[entrants[$0]] }), with: main, isMessage: isMessage)
                newestMain = main
            }
        }

        for index in overrides {
            liveOverrides[slots[entrants[index]], default: []].append(index)
        }
    }

    /// An old file must not bring back what was deleted since. Returns the overrides that are still to be ranked.
    private mutating func dropOutdated(_ overrides: [Int], thatCameWith outdated: Event, behind main: Event) -> [Int] {
        for index in overrides where liveOverrides[slots[entrants[index]]] == nil {
            if entrants[index].revision.predates(main, thatFollowed: outdated) {
                indices.insert(index)
            }
        }
        return overrides.filter { !indices.contains($0) }
    }

    private mutating func dropOverrides(missingFrom present: Set<Slot>, with main: Event, isMessage: Bool) {
        // An export has the whole series. A message may leave out the occurrences that it is not about.
        let isNewerExport = !isMessage && newestMain.map { $0.revision < main.revision } == true

        for (slot, versions) in liveOverrides where !present.contains(slot) {
            let arePast = versions.allSatisfy { index in
                let revision = entrants[index].revision
                return !protected.contains(revision) && revision.predates(main, thatFollowed: newestMain)
            }
            guard arePast, let id = entrants[versions[0]].event?.recurrenceID else { continue }

            if isNewerExport || main.override(ofInstanceAt: id.time, viewer: .utc) == nil {
                indices.formUnion(versions)
                liveOverrides[slot] = nil
            }
        }
    }
}

extension Revision {
    /// Whether an override of this revision is from before `main`: by the clock, or because `main` raised the series'
    /// `SEQUENCE` past it.
    fileprivate func predates(_ main: Event, thatFollowed earlierMain: Event?) -> Bool {
        if time < main.revision.time {
            return true
        }
        guard let earlierMain else { return false }
        return main.sequence > max(sequence, earlierMain.sequence)
    }
}
