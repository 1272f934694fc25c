import CalDates

/// Orders the versions of one event or to-do: by `SEQUENCE`, then by the time of the last change.
package struct Revision: Hashable, Comparable, Sendable {
    package let sequence: Int
    package let time: Instant

    package init(sequence: Int, time: Instant) {
        self.sequence = sequence
        self.time = time
    }

    package static func < (first: Revision, second: Revision) -> Bool {
        guard first.sequence == second.sequence else { return first.sequence < second.sequence }
        return first.time < second.time
    }
}

extension Event {
    /// A version that does not say when it was changed counts as changed in 1970.
    package var revision: Revision {
        guard let changed = lastModified ?? stamp else {
            return Revision(sequence: sequence, time: Instant(seconds: 0))
        }
        return Revision(sequence: sequence, time: Instant(changed))
    }
}
