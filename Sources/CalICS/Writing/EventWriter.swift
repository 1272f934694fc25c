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
        guard Day.supported.contains(event.start.wallTime.day), !event.uid.trimmed.isEmpty else {
            throw unwritable(event)
        }

        guard let original = OriginalEvent(event.source) else {
            return try readBack(newComponent(for: event), writtenFor: event)
        }
        guard original.event != event else { return event }
        return try readBack(component(of: original, changedTo: event), writtenFor: event)
    }

    private static func newComponent(for event: Event) -> Component {
        var component = Component(name: "VEVENT")
        component.properties = LineGroup.allCases.flatMap { $0.lines(of: event) }
        component.children = event.alarms.map(Component.init)
        return component
    }

    private static func component(of original: OriginalEvent, changedTo event: Event) -> Component {
        var component = original.component
        let oldStart = original.event.start
        let startChangedForm = oldStart.zone != event.start.zone || oldStart.isAllDay != event.isAllDay

        for group in LineGroup.allCases {
            // Floating times take their zone from the start, so they are spelled out when that changes.
            let spellsOutTimes = startChangedForm && group.hasTimes
            let wanted = group.lines(of: event)
            guard spellsOutTimes || wanted != group.lines(of: original.event) else { continue }

            var replacement = LineReplacement(of: group, in: original, with: wanted, spellsOutTimes: spellsOutTimes)
            component.properties = replacement.applied(to: component.properties)
        }

        if event.alarms != original.event.alarms {
            component.children = children(component.children, withAlarms: event.alarms)
        }
        return component
    }

    /// An alarm that is still wanted keeps its text, and so does whatever is no readable alarm.
    private static func children(_ children: [Component], withAlarms alarms: [Alarm]) -> [Component] {
        var unplaced = Unplaced(alarms)
        let kept = children.filter { child in
            guard child.name == "VALARM", let alarm = Alarm(child) else { return true }
            return unplaced.remove(alarm)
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

extension Event {
    /// The zones of all its times, by name.
    fileprivate var zones: [Zone] {
        var times = [start] + extraDates.map(\.start) + excludedDates
        if let recurrenceID {
            times.append(recurrenceID.time)
        }
        for case .time(let time) in [end] + extraDates.map(\.end) {
            times.append(time)
        }
        return Set(times.compactMap(\.zone)).sorted { $0.identifier < $1.identifier }
    }
}
