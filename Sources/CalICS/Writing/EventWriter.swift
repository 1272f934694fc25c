import CalDates
import CalEvents
import CalSupport

/// Brings an event's text up to date with its members, leaving every line alone that still says what is meant.
///
/// It compares the event with what its text says, one ``LineGroup`` at a time. Where they differ, a
/// ``LineReplacement`` decides which lines stay, change, go or come.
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

        var events = series.events
        if !isLeftAsItIs {
            events = series.portable.events
        }
        return try events.map { event throws(ICSError) in
            try written(event, spellingOutTimes: !isLeftAsItIs && event.isPlacedByItsCalendar)
        }
    }

    /// Refuses the faults that the caller brought in. Those that the event's text came with are its producer's.
    private static func requireWritable(_ event: Event) throws(ICSError) {
        guard Day.supported.contains(event.start.wallTime.day), !event.uid.trimmed.isEmpty else {
            throw unwritable(event)
        }

        let faults = event.faults
        guard !faults.isEmpty else { return }
        let inherited = Set(OriginalEvent(event.source)?.event.faults ?? [])
        if let fault = faults.first(where: { !inherited.contains($0) }) {
            throw ICSError(.unwritableEvent, "\(event.summary.quoted) cannot be written: \(fault)")
        }
    }

    private static func written(_ event: Event, spellingOutTimes: Bool) throws(ICSError) -> Event {
        let original = OriginalEvent(event.source)
        if var unchanged = original?.event, unchanged == event, !spellingOutTimes {
            // The text's zones are those that were checked, where the event's equal ones may have been decoded.
            unchanged.origin = event.origin
            return unchanged
        }

        var event = event
        let hasNewTimes = event.start != original?.event.start || event.end != original?.event.end
        if hasNewTimes, event.endsAtItsStart {
            event.end = nil
        }

        guard let original else { return try readBack(newComponent(for: event), writtenFor: event) }
        event = StaleDetails.removed(from: event, after: original.event)
        let changed = component(of: original, changedTo: event, spellingOutTimes: spellingOutTimes)
        return try readBack(changed, writtenFor: event)
    }

    private static func newComponent(for event: Event) -> Component {
        var component = Component(name: "VEVENT")
        component.properties = LineGroup.allCases.flatMap { $0.lines(of: event) }
        component.children = event.alarms.map(Component.init)
        return component
    }

    private static func component(of original: OriginalEvent, changedTo event: Event, spellingOutTimes: Bool)
        -> Component
    {
        var component = original.component
        let oldStart = original.event.start
        let startChangedForm = oldStart.zone != event.start.zone || oldStart.isAllDay != event.isAllDay

        for group in LineGroup.allCases {
            // Floating times take their zone from the start, so they are spelled out when that changes.
            let spellsOutTimes = (spellingOutTimes || startChangedForm) && group.hasTimes
            let wanted = group.lines(of: event)
            guard spellsOutTimes || wanted != group.lines(of: original.event) else { continue }

            var replacement = LineReplacement(of: group, in: original, with: wanted, spellsOutTimes: spellsOutTimes)
            component.properties = replacement.applied(to: component.properties)
        }

        if event.location != original.event.location {
            component.children.removeAll { StaleDetails.describes(place: original.event.location, $0) }
        }
        if event.alarms != original.event.alarms {
            component.children = children(component.children, withAlarms: event.alarms)
        }
        return component
    }

    /// An alarm that is still wanted keeps its text, and so does whatever is no readable alarm. One at a fixed instant
    /// that has only moved keeps all but its trigger.
    static func children(_ children: [Component], withAlarms alarms: [Alarm]) -> [Component] {
        var unplaced = Unplaced(alarms)
        let outdatedAlarms: [Alarm?] = children.map { child in
            guard child.name == "VALARM", let alarm = Alarm(child), !unplaced.remove(alarm) else { return nil }
            return alarm
        }

        var kept: [Component] = []
        for (child, outdated) in zip(children, outdatedAlarms) {
            guard let outdated else {
                kept.append(child)
                continue
            }
            if let successor = unplaced.removeFirst(where: outdated.isMoved(to:)) {
                var moved = child
                moved.set(ContentLine(trigger: successor.trigger))
                kept.append(moved)
            }
        }
        return kept + unplaced.remaining.map(Component.init)
    }

    private static func readBack(_ component: Component, writtenFor event: Event) throws(ICSError) -> Event {
        let reader = ComponentReader(scope: ZoneScope(event.source.usage, adding: event.zones))
        var ignored = WarningLog(file: "")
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

extension Alarm {
    /// Whether both are at fixed instants, and differ in nothing else.
    fileprivate func isMoved(to other: Alarm) -> Bool {
        guard case .at = trigger, case .at = other.trigger else { return false }
        var moved = self
        moved.trigger = other.trigger
        return moved == other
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
