import CalDates
import CalEvents
import CalSupport

/// A component as one file or message gave it: what the reader hands to the merge.
package struct ComponentReading: Sendable {
    package enum Content: Sendable {
        /// An event is large, and merges pass their readings around a lot.
        indirect case event(Event)
        case other(OtherComponent)
    }

    /// What the calendar's `METHOD` makes of a component. Stores keep the numbers.
    package enum Role: Int, Sendable {
        /// Says what the component is.
        case statement
        /// `METHOD:CANCEL`.
        case cancellation
        /// `METHOD:REPLY`.
        case reply
        /// `METHOD:ADD`: one more instance of a series.
        case addition
    }

    package var content: Content
    package var role: Role
    /// Whether it had a `DTSTART`, which a message need not.
    package var hasOwnStart: Bool

    package init(_ content: Content, role: Role = .statement, hasOwnStart: Bool = true) {
        self.content = content
        self.role = role
        self.hasOwnStart = hasOwnStart
    }
}

/// A component that is no event: a to-do, a journal entry or an unknown one.
package struct OtherComponent: Sendable {
    /// Its name and recurrence ID: what its versions share.
    package let slot: String
    package let sequence: Int
    /// When it was last changed, in seconds since 1970.
    package let changed: Int
    package let source: SourceText

    package init(slot: String, sequence: Int, changed: Int, source: SourceText) {
        self.slot = slot
        self.sequence = sequence
        self.changed = changed
        self.source = source
    }
}

/// What merging asks of a component, whatever its kind.
extension ComponentReading {
    var event: Event? {
        if case .event(let event) = content { event } else { nil }
    }

    /// Whether it is an event with no recurrence ID.
    var isMainEvent: Bool {
        if case .event(let event) = content { event.recurrenceID == nil } else { false }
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
        var ignored = WarningLog()
        let reader = ComponentReader(scope: scope ?? ZoneScope(source.usage))
        guard let reading = reader.read(merged, uid: uid, log: &ignored) else {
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

extension SourceText {
    func isIdentical(to other: SourceText) -> Bool {
        self === other || (bytes == other.bytes && usage == other.usage)
    }

    /// Whether two say the same, apart from when they were exported.
    func isEquivalent(to other: SourceText) -> Bool {
        let sameZones = usage.named.elementsEqual(other.usage.named) { old, new in
            old == new || (old.name == new.name && isOnlySpelledOut(old, by: new))
        }
        return sameZones && usage.floating == other.usage.floating
            && (bytes == other.bytes
                || Component(text: bytes).textWithoutStamp == Component(text: other.bytes).textWithoutStamp)
    }

    /// An export defines the zones that its source only named. That is no change, unless the definition moves a time.
    private func isOnlySpelledOut(_ old: ZoneReference, by new: ZoneReference) -> Bool {
        guard let named = old.zone, let defined = new.zone else { return false }
        if case .definition = named.source {
            return false
        }

        let component = Component(text: bytes)
        let lines = component.properties.filter { $0.zoneName == old.name }
        var times = lines.flatMap(\.listedValues).compactMap {
            EventTime(written: String($0.prefix { $0 != "/" }))?.wallTime
        }
        if component["RRULE"] != nil, let start = times.first {
            let weeksOfYear = 1...53
            times += weeksOfYear.map { WallTime(seconds: start.seconds + $0 * 7 * .day) }
        }
        return times.allSatisfy { named.date(at: $0) == defined.date(at: $0) }
    }
}

extension Event {
    /// The text that the event was read from. Every event inside a `CalendarItem` has one that is up to date.
    package var source: SourceText {
        get { origin.text ?? SourceText([], usage: ZoneUsage()) }
        set { origin.text = newValue }
    }

    /// The stamp that an undated text was given is no part of what the event says.
    mutating func setSource(_ text: SourceText) {
        source = text
        if text.isUndated {
            stamp = nil
        }
    }
}
