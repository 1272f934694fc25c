import CalDates
import CalSupport
import Foundation

/// A series while it is being edited.
struct SeriesDraft {
    struct Override {
        var event: Event
        /// As it was before the edit, or `nil` if the edit made it.
        var original: Event?
        /// Whether it had an instance to replace.
        var hadInstance: Bool = true
        /// Whether it counted, rather than being left over from an older version of the series.
        var isCurrent: Bool = true
    }

    var main: Event?
    var overrides: [Override]
    let viewer: Zone
    var id: String
    let calendar: String
    /// The highest `SEQUENCE` among the overrides that this edit took out.
    var highestRemovedSequence: Int = 0
    private let originalMain: Event?

    init(_ series: EventSeries, viewer: Zone) {
        (main, originalMain, id, calendar, self.viewer) = (series.main, series.main, series.id, series.calendar, viewer)
        let instances = series.main.map { InstanceSet($0, viewer: viewer) }
        overrides = series.overrides.map { event in
            let hasInstance = instances?.contains(key: series.key(of: event, viewer: viewer)) ?? false
            let isCurrent = hasInstance || event.sequence >= series.main?.sequence ?? .min
            return Override(event: event, original: event, hadInstance: hasInstance, isCurrent: isCurrent)
        }
    }

    var instances: InstanceSet? { main.map { InstanceSet($0, viewer: viewer) } }

    func key(of override: Event) -> InstanceKey {
        EventSeries.key(
            of: override.recurrenceID?.time ?? override.start, in: main?.start, overrideStart: override.start,
            viewer: viewer)
    }

    func key(of occurrence: Occurrence) -> InstanceKey {
        EventSeries.key(
            of: occurrence.originalStart, in: main?.start, overrideStart: occurrence.event.start, viewer: viewer)
    }

    mutating func change(only occurrence: Occurrence, _ changes: EventChanges) throws(EventError) {
        guard changes.rules == nil else {
            throw EventError(.invalidEdit, "one occurrence cannot have a rule of its own; change all, or the following")
        }
        var event = standalone(occurrence)
        let before = event
        changes.applyDetails(to: &event)
        if let start = changes.start {
            event = event.moved(to: event.start.adopting(start, viewer: viewer), viewer: viewer)
        }
        if let end = changes.end {
            event.setLength(try event.start.checkedLength(until: end, viewer: viewer), viewer: viewer)
        }
        guard event != before else { return }
        let original = takeOverride(at: key(of: occurrence))
        overrides.append(Override(event: event, original: original))
    }

    mutating func remove(_ occurrence: Occurrence) {
        let key = key(of: occurrence)
        _ = takeOverride(at: key)
        guard let start = main?.start, instances?.contains(key: key) == true else { return }
        main?.excludedDates.append(start.naming(occurrence.originalStart, viewer: viewer))
    }

    /// The series with each changed event marked as such.
    func finished(at now: Date) -> EventSeries {
        let sequences = overrides.map(\.event.sequence) + [originalMain?.sequence ?? 0]
        var main = main
        if main != originalMain {
            // Above every override, so that one that was deleted stays so if its old file is imported again.
            main?.sequence = max(sequences.max() ?? 0, highestRemovedSequence) + 1
            main?.touch(at: now)
        }
        let instances = main.map { InstanceSet($0, viewer: viewer) }
        let events = overrides.map { override in
            var event = override.event
            let wouldBeHidden =
                event.sequence < main?.sequence ?? .min && instances?.contains(key: key(of: event)) == false
            guard override.isCurrent, event != override.original || wouldBeHidden else { return event }
            event.sequence = max(event.sequence + 1, main?.sequence ?? 0)
            event.touch(at: now)
            return event
        }
        return EventSeries(
            id: id, calendar: calendar, main: main, overrides: events.sorted { key(of: $0) < key(of: $1) })
    }

    /// An override that gives exactly this occurrence, and no later one.
    func standalone(_ occurrence: Occurrence) -> Event {
        var event = occurrence.event
        if event.recurrenceID == nil || key(of: event) != key(of: occurrence) {
            event = event.moved(to: occurrence.writtenStart(viewer: viewer), viewer: viewer).withoutRecurrence
            event.recurrenceID = Event.RecurrenceID(
                (main?.start ?? event.start).naming(occurrence.originalStart, viewer: viewer))
            // An RDATE's period can have another length than its series.
            let length =
                occurrence.isAllDay
                ? EventDuration(days: occurrence.days.count) : EventDuration(seconds: occurrence.instants.count)
            if main?.extraDates.contains(where: { $0.end != nil }) == true { event.setLength(length, viewer: viewer) }
        }
        event.recurrenceID?.includesFuture = false
        return event
    }

    /// Gives what a THISANDFUTURE override says from `firstKey` on to the first instance that has no override.
    func successor(of change: Event, from firstKey: InstanceKey) -> Override? {
        guard let instances, let id = change.recurrenceID, id.includesFuture else { return nil }
        let taken = Set(overrides.map { key(of: $0.event) })
        let nextChange = overrides.filter { $0.event.recurrenceID?.includesFuture == true }.map { key(of: $0.event) }
        let keys = firstKey..<(nextChange.filter { $0 >= firstKey }.min() ?? max(firstKey, InstanceKey(.endOfTime)))
        guard let next = instances.first(in: keys, where: { !taken.contains($0.key) }) else { return nil }
        let carried = instances.event.start.carrying(change, viewer: viewer)
        var event = change.moved(to: carried.form.replacing(next.time.adding(seconds: carried.shift)), viewer: viewer)
        event.recurrenceID = Event.RecurrenceID(instances.event.start.replacing(next.time), includesFuture: true)
        return Override(event: event)
    }

    private mutating func takeOverride(at target: InstanceKey) -> Event? {
        guard let index = overrides.firstIndex(where: { key(of: $0.event) == target }) else { return nil }
        let taken = overrides.remove(at: index)
        if taken.isCurrent, let successor = successor(of: taken.event, from: target.next) {
            overrides.append(successor)
        }
        highestRemovedSequence = max(highestRemovedSequence, taken.event.sequence)
        return taken.event
    }
}

extension EventTime {
    /// A new start for an event that starts at this time: in the same zone, unless it becomes or was all-day.
    func adopting(_ start: EventTime, viewer: Zone) -> EventTime {
        isAllDay || start.isAllDay ? start : naming(start, viewer: viewer)
    }

    /// `time` in this series' form, or in UTC where the series' clock shows it twice.
    func naming(_ time: EventTime, viewer: Zone) -> EventTime {
        let own = conforming(time, viewer: viewer)
        return isAllDay || time.zone == nil || own.instant(for: viewer) == time.instant(for: viewer)
            ? own : time.asUntil
    }
}

extension Occurrence {
    /// The start in the form and zone of its event.
    func writtenStart(viewer: Zone) -> EventTime {
        if event.recurrenceID == nil { return originalStart }
        return isAllDay
            ? .allDay(days.lowerBound)
            : event.start.naming(EventTime(inUTC: instants.lowerBound), viewer: viewer)
    }
}

extension InstanceSet {
    func contains(key: InstanceKey) -> Bool {
        first(in: key..<key.next) != nil
    }

    /// The earliest instance with one of these keys that passes `test`.
    func first(in keys: Range<InstanceKey>, where test: (Instance) -> Bool = { _ in true }) -> Instance? {
        var (budget, earliest): (Int, Instance?) = (QueryLimits.workPerSeries, nil)
        visit(listed: keys, ruled: keys, limit: 1, budget: &budget) { instance in
            guard test(instance) else { return false }
            if instance.key < earliest?.key ?? .highest { earliest = instance }
            return true
        }
        return earliest
    }
}
