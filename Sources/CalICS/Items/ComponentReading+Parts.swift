import CalDates
import CalEvents

/// What merging asks of a component, whatever its kind.
extension ComponentReading {
    var event: Event? {
        guard case .event(let event) = content else { return nil }
        return event
    }

    /// Whether it is an event with no recurrence ID.
    var isMainEvent: Bool {
        guard case .event(let event) = content else { return false }
        return event.recurrenceID == nil
    }

    var source: SourceText {
        switch content {
        case .event(let event): event.source
        case .other(let other): other.source
        }
    }

    var revision: Revision {
        switch content {
        case .event(let event): event.revision
        case .other(let other): Revision(sequence: other.sequence, time: Instant(seconds: other.changed))
        }
    }

    /// Its text, split into lines again.
    var lines: Component { Component(text: source.bytes) }

    /// Reads lines that a merge has put together from components that were read before.
    init(merged lines: Component, uid: String, scope: ZoneScope) throws(ICSError) {
        // The warnings were given when the lines first came in.
        var repeatedWarnings = WarningLog(file: "")
        guard let reading = ComponentReader(scope: scope).read(lines, uid: uid, log: &repeatedWarnings) else {
            throw ICSError(
                .unwritableEvent,
                "the versions of the event \(uid.quoted) merge to one that has no start; delete it, and import it again"
            )
        }
        self = reading
    }
}
