import CalKit
import CalSync

// What the commands of sync print for scripts.
extension JSON {
    init(_ report: SyncReport) {
        let counts = report.counts
        let failures = report.failures.map { failure -> JSON in
            [
                "remote": .string(failure.remote),
                "uid": .optional(failure.uid),
                "message": .string(failure.error.messageWithAdvice),
            ]
        }

        self = [
            "pulled": .number(counts.pulled),
            "pushed": .number(counts.pushed),
            "removedHere": .number(counts.removedHere),
            "removedThere": .number(counts.removedThere),
            "merged": .number(counts.merged),
            "conflicts": .number(counts.conflicts),
            "failed": .array(failures),
        ]
    }

    init(_ remote: Remote, in zone: Zone) {
        self = [
            "name": .string(remote.name),
            "kind": .string(remote.kind.rawValue),
            "url": .string(remote.address),
            "calendars": .array(remote.calendars.map { .string($0.name) }),
            "lastSync": .optional(remote.lastSync.map(zone.timestamp(for:))),
            "pending": .number(remote.pendingCount),
            "conflicts": .array(remote.conflicts.map { JSON($0) }),
        ]
    }

    init(_ conflict: SyncConflict) {
        self = [
            "id": .string(conflict.id),
            "uid": .string(conflict.uid),
            "summary": .string(conflict.summary),
            "properties": .array(conflict.properties.map(JSON.string)),
        ]
    }

    /// A conflict with both sides' values.
    init(inFull conflict: SyncConflict) {
        let differences = conflict.differences.map { difference -> JSON in
            [
                "property": .string(difference.property),
                "occurrence": .optional(difference.occurrence),
                "mine": .array(difference.mine.map(JSON.string)),
                "theirs": .array(difference.theirs.map(JSON.string)),
            ]
        }

        self = JSON(conflict).adding(["calendar": .string(conflict.calendar), "differences": .array(differences)])
    }
}
