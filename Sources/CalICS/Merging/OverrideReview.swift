import CalDates
import CalEvents

/// Finds the overrides that their series has left behind.
///
/// Ranking alone would keep each for ever, because a deleted override has no later version to lose to. What shows that
/// it is gone is a newer main event in a file that lacks it.
struct OverrideReview {
    /// Indices into the held versions followed by the arrivals.
    private(set) var leftBehind: Set<Int> = []

    private let entrants: [ComponentReading]
    private let slots: Slots
    private let protected: Set<Revision>
    /// The overrides that still stand, by their slots.
    private var standing: [Slot: [Int]] = [:]
    private var newestMain: Event?

    /// - Parameter protected: The revisions of the overrides that were edited here, which no file has had.
    init(held: [ComponentReading], arrivals: [IncomingComponent], protected: Set<Revision>) {
        entrants = held + arrivals.map(\.version)
        slots = Slots(entrants)
        self.protected = protected

        review(file: Array(held.indices), isMessage: false)
        for (_, positions) in Dictionary(grouping: arrivals.indices, by: { arrivals[$0].file }).sorted(by: {
            $0.key < $1.key
        }) {
            let isMessage = positions.contains { arrivals[$0].isMessage }
            review(file: positions.map { held.count + $0 }, isMessage: isMessage)
        }
    }

    private mutating func review(file indices: [Int], isMessage: Bool) {
        let statements = indices.filter { entrants[$0].role == .statement && entrants[$0].event != nil }
        var overrides = statements.filter { !entrants[$0].isMainEvent }
        let mains = statements.compactMap { entrants[$0].event }.filter { $0.recurrenceID == nil }

        if let main = mains.max(by: { $0.revision < $1.revision }) {
            if let newestMain, main.revision < newestMain.revision {
                overrides = passOver(overrides, cameWithOutdated: main, behind: newestMain)
            } else {
                dropOverrides(missingFrom: Set(indices.map { slots[entrants[$0]] }), with: main, isMessage: isMessage)
                newestMain = main
            }
        }

        for index in overrides {
            standing[slots[entrants[index]], default: []].append(index)
        }
    }

    /// An old file must not bring back what was deleted since. Returns the overrides that are still to be ranked.
    private mutating func passOver(_ overrides: [Int], cameWithOutdated outdated: Event, behind main: Event) -> [Int] {
        for index in overrides where standing[slots[entrants[index]]] == nil {
            if entrants[index].revision.predates(main, thatFollowed: outdated) {
                leftBehind.insert(index)
            }
        }
        return overrides.filter { !leftBehind.contains($0) }
    }

    private mutating func dropOverrides(missingFrom present: Set<Slot>, with main: Event, isMessage: Bool) {
        // An export has the whole series. A message may leave out the occurrences that it is not about.
        let isNewerExport = !isMessage && newestMain.map { $0.revision < main.revision } == true

        for (slot, indices) in standing where !present.contains(slot) {
            let arePast = indices.allSatisfy { index in
                let revision = entrants[index].revision
                return !protected.contains(revision) && revision.predates(main, thatFollowed: newestMain)
            }
            guard arePast, let id = entrants[indices[0]].event?.recurrenceID else { continue }

            if isNewerExport || main.override(ofInstanceAt: id.time, viewer: .utc) == nil {
                leftBehind.formUnion(indices)
                standing[slot] = nil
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
