import CalDates
import CalEvents
import CalSupport

/// Checks an event that was made or changed, and has it written and read back.
enum EventWriter {
    /// The event as it reads back from its new text, so that the two cannot disagree.
    static func rewritten(_ event: Event) throws(ICSError) -> Event {
        let event = try event.withCheckedSource()
        try requireWritable(event)
        return try written(event, spellingOutTimes: false)
    }

    /// The events of a series that takes the place of `stored`, as they read back.
    ///
    /// Once its times have changed, all of it is brought into the form that every reader understands alike.
    static func rewritten(_ series: EventSeries, replacing stored: [Event]) throws(ICSError) -> [Event] {
        var series = series
        series.main = try series.main?.withCheckedSource()
        series.overrides = try series.overrides.map { event throws(ICSError) in try event.withCheckedSource() }
        for event in series.events {
            try requireWritable(event)
        }

        // A guest who leaves an invitation's start and rules alone must not seem to have changed them.
        let storedMain = stored.first { $0.recurrenceID == nil }
        let keepsSchedule = series.main?.start == storedMain?.start && series.main?.rules == storedMain?.rules
        let isLeftAsItIs = (series.isInvitation && keepsSchedule) || !series.hasOtherTimes(than: stored)

        let events = isLeftAsItIs ? series.events : series.portable.events
        return try events.map { event throws(ICSError) in
            try written(event, spellingOutTimes: !isLeftAsItIs && event.isPlacedByItsCalendar)
        }
    }

    /// Refuses the faults that the caller brought in. Those that the event was imported with are left alone.
    private static func requireWritable(_ event: Event) throws(ICSError) {
        guard Day.supported.contains(event.start.wallTime.day), !event.uid.trimmed.isEmpty else {
            throw unwritable(event)
        }

        let faults = event.faults
        guard !faults.isEmpty else { return }
        let inherited = Set(ParsedModel<Event>(event.source)?.model.faults ?? [])
        if let fault = faults.first(where: { !inherited.contains($0) }) {
            throw ICSError(.unwritableEvent, "\(event.summary.quoted) cannot be written: \(fault)")
        }
    }

    private static func written(_ event: Event, spellingOutTimes: Bool) throws(ICSError) -> Event {
        let original = ParsedModel<Event>(event.source)
        if var unchanged = original?.model, unchanged == event, !spellingOutTimes {
            // The text's zones are those that were checked, where the event's equal ones may have been decoded.
            unchanged.origin = event.origin
            return unchanged
        }

        var event = event
        let hasNewTimes = event.start != original?.model.start || event.end != original?.model.end
        if hasNewTimes, event.endsAtItsStart {
            event.end = nil
        }

        let component = original.map { Self.component(of: $0, changedTo: event, spellingOutTimes: spellingOutTimes) }
        return try readBack(component ?? Component(model: event), writtenFor: event)
    }

    private static func component(of original: ParsedModel<Event>, changedTo event: Event, spellingOutTimes: Bool)
        -> Component
    {
        let old = original.model
        var event = event

        // Details that were set along with a new text stay.
        let stale = StaleDetails(
            hasNewDescription: event.notes != old.notes, hasNewPlace: event.location != old.location)
        event.otherProperties.removeAll { stale.includes($0.name) && old.otherProperties.contains($0) }

        // Floating times take their zone from the start, so they are spelled out when that changes.
        let startChangedForm = old.start.zone != event.start.zone || old.isAllDay != event.isAllDay
        var component = original.component(
            changedTo: event, in: Event.properties, spellingOutTimes: spellingOutTimes || startChangedForm)

        // RFC 9073 describes a place in a component of its own.
        if stale.hasNewPlace, let place = old.location {
            component.children.removeAll { $0.name == "VLOCATION" && $0["NAME"]?.text == place }
        }
        return component
    }

    private static func readBack(_ component: Component, writtenFor event: Event) throws(ICSError) -> Event {
        let reader = ComponentReader(scope: ZoneScope(event.source.usage, adding: event.zones))
        var ignored = WarningLog()
        guard case .event(let read) = reader.read(component, uid: event.uid, log: &ignored)?.content else {
            throw unwritable(event)
        }
        return read
    }

    private static func unwritable(_ event: Event) -> ICSError {
        ICSError(
            .unwritableEvent,
            "\(event.summary.quoted) cannot be written; it needs a UID and a start in the years 1 to 9999")
    }
}

extension Event {
    /// Whether its text has floating times to which an `X-WR-TIMEZONE` gives a zone, as only some readers know.
    fileprivate var isPlacedByItsCalendar: Bool {
        !isAllDay && source.usage.floating.contains { $0.zone != nil }
    }

    /// The zones of all its times, by name.
    fileprivate var zones: [Zone] {
        var times = [start] + extraDates.map(\.start) + excludedDates
        if let recurrenceID {
            times.append(recurrenceID.time)
        }
        for case .time(let time) in [end] + extraDates.map(\.end) {
            times.append(time)
        }
        return Set(times.compactMap(\.zone)).map(\.withCheckedDefinition).sorted { $0.identifier < $1.identifier }
    }
}
