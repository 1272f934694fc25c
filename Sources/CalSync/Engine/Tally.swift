/// What a sync has done to an item. Of two, the later case counts.
enum Outcome: Comparable {
    case pulled
    case pushed
    case removedHere
    case removedThere
    case merged
    case conflict
}

/// Counts each item of a calendar once.
struct Tally {
    private var outcomes: [UID: Outcome] = [:]

    var counts: SyncReport.Counts {
        outcomes.values.reduce(into: SyncReport.Counts()) { counts, outcome in
            switch outcome {
            case .pulled: counts.pulled += 1
            case .pushed: counts.pushed += 1
            case .removedHere: counts.removedHere += 1
            case .removedThere: counts.removedThere += 1
            case .merged: counts.merged += 1
            case .conflict: counts.conflicts += 1
            }
        }
    }

    mutating func note(_ outcome: Outcome, for uid: String) {
        let key = UID(uid)
        outcomes[key] = max(outcomes[key] ?? outcome, outcome)
    }
}

/// A `UID` that is compared byte by byte, as a store does. Strings would take two spellings of "é" for one.
struct UID: Hashable, Sendable {
    let text: String

    init(_ text: String) {
        self.text = text
    }

    static func == (first: UID, second: UID) -> Bool {
        first.text.utf8.elementsEqual(second.text.utf8)
    }
}
