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

    /// Whether it stands for one instance of an event or to-do, as opposed to all of it.
    var hasRecurrenceID: Bool {
        switch content {
        case .event(let event): event.recurrenceID != nil
        case .other(let other): !other.slot.hasSuffix(":")
        }
    }

    var source: SourceText {
        switch content {
        case .event(let event): event.source
        case .other(let other): other.source
        }
    }

    var revision: Revision {
        switch content {
        case .event(let event):
            return event.revision
        case .other(let other):
            let changed = other.source.isUndated ? 0 : other.changed
            return Revision(sequence: other.sequence, time: Instant(seconds: changed))
        }
    }

    /// Its text, split into lines again.
    var lines: Component { Component(text: source.bytes) }

    /// The same reading of another text.
    func withSource(_ source: SourceText) -> ComponentReading {
        var reading = self
        switch content {
        case .event(var event):
            event.setSource(source)
            reading.content = .event(event)
        case .other(let other):
            reading.content = .other(
                OtherComponent(slot: other.slot, sequence: other.sequence, changed: other.changed, source: source))
        }
        return reading
    }

    /// Reads what a merge has made of this component's lines.
    ///
    /// - Parameters:
    ///   - merged: The lines.
    ///   - uid: The item's `UID`.
    ///   - scope: The zones that the lines may name, if they are not just this component's.
    /// - Returns: The reading of those lines, as a statement.
    func changed(to merged: Component, uid: String, scope: ZoneScope? = nil) throws(ICSError) -> ComponentReading {
        // The warnings were given when the lines first came in.
        var repeatedWarnings = WarningLog(file: "")
        let reader = ComponentReader(scope: scope ?? ZoneScope(source.usage))
        guard let reading = reader.read(merged, uid: uid, log: &repeatedWarnings) else {
            throw ICSError(
                .unwritableEvent,
                "the versions of the event \(uid.quoted) merge to one that has no start; delete it, and import it again"
            )
        }

        let isStillUndated = source.isUndated && merged["LAST-MODIFIED"] == nil && merged["DTSTAMP"] == lines["DTSTAMP"]
        guard isStillUndated else { return reading }
        return reading.withSource(SourceText(reading.source.bytes, usage: reading.source.usage, isUndated: true))
    }
}

extension Event {
    /// The stamp that an undated text was given is no part of what the event says.
    mutating func setSource(_ text: SourceText) {
        source = text
        if text.isUndated {
            stamp = nil
        }
    }
}
