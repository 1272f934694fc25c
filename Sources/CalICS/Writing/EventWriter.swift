import CalDates
import CalEvents
import CalSupport

/// Brings an event's text up to date with its members, leaving every line alone that still says what is meant.
struct EventWriter {
    private var component: Component
    /// What the text says now, and a reader to ask about single lines of it. A new event has neither.
    private var old: (event: Event, blankReader: EventReader)?

    /// The event as it reads back from its new text, so that the two cannot disagree.
    static func rewritten(_ event: Event) throws(ICSError) -> Event {
        guard Day.supported.contains(event.start.wallTime.day), !event.uid.trimmed.isEmpty else {
            throw unwritable(event)
        }
        var writer = EventWriter(event.source)
        if writer.old?.event == event { return event }
        for group in LineGroup.all { writer.update(group, to: event) }
        writer.updateAlarms(to: event.alarms)
        var log = WarningLog(file: "")
        let reader = ComponentReader(scope: ZoneScope(event.source.usage, adding: event.zones))
        guard let version = reader.event(from: writer.component, uid: event.uid, log: &log) else {
            throw unwritable(event)
        }
        return version.event
    }

    private init(_ source: SourceText) {
        component = source.bytes.isEmpty ? Component(name: "VEVENT") : Component(text: source.bytes)
        var log = WarningLog(file: "")
        var times = TimeReader(component, scope: ZoneScope(source.usage), log: &log)
        guard let start = component["DTSTART"].flatMap({ times.time($0.value, of: $0) }) else { return }
        let blankReader = EventReader(start: start, uid: component["UID"]?.text ?? "", times: times, log: log)
        var reader = blankReader
        old = (reader.read(component), blankReader)
    }

    private static func unwritable(_ event: Event) -> ICSError {
        ICSError(
            .unwritableEvent,
            "\(event.summary.quoted) cannot be written; it needs a UID and a start in the years 1 to 9999")
    }

    private mutating func update(_ group: LineGroup, to event: Event) {
        let wanted = group.lines(event).filter(group.owns)
        guard let old else {
            component.properties += wanted
            return
        }
        // Floating times take their zone from the start, so they are spelled out when that changes.
        let startChangedZone = old.event.start.zone != event.start.zone || old.event.isAllDay != event.isAllDay
        let followsStart = startChangedZone && group.names.contains(where: ContentLine.timeNames.contains)
        guard followsStart || wanted != group.lines(old.event) else { return }

        var missing = Multiset(wanted)
        let meanings = component.properties.map { line -> [ContentLine]? in
            guard group.owns(line) else { return nil }
            var reader = old.blankReader
            reader.take(line)
            return group.lines(reader.event)
        }
        let isKept = zip(component.properties, meanings).map { line, meaning in
            guard let meaning else { return true }
            return !meaning.isEmpty && !(followsStart && line.zoneName == nil) && missing.removeAll(meaning)
        }
        var updated: [ContentLine] = []
        var insertionPoint: Int?
        for (index, line) in component.properties.enumerated() {
            if isKept[index] {
                updated.append(line)
            } else if let meaning = meanings[index], meaning.count > 1 {
                updated += meaning.filter { missing.removeAll([$0]) }.map { line.changed(from: nil, to: $0) }
            } else if let successor = missing.removeFirst(where: line.isSucceeded(by:)) {
                updated.append(line.changed(from: meanings[index]?.first, to: successor))
            }
            if meanings[index] != nil { insertionPoint = updated.count }
        }
        updated.insert(contentsOf: missing.remaining, at: insertionPoint ?? updated.count)
        component.properties = updated
    }

    private mutating func updateAlarms(to alarms: [Alarm]) {
        guard alarms != old?.event.alarms else { return }
        var missing = Multiset(alarms)
        component.children.removeAll { $0.name == "VALARM" && Alarm($0).map { !missing.removeAll([$0]) } == true }
        component.children += missing.remaining.map(Component.init)
    }
}

extension ContentLine {
    /// Whether `other` is a new form of this line, rather than another line of the same kind.
    fileprivate func isSucceeded(by other: ContentLine) -> Bool {
        other.name == name && (!["ATTENDEE", "ORGANIZER"].contains(name) || other.value == value)
    }

    /// This line with the change from `old` to `new`, keeping the parameters that the model knows nothing of.
    fileprivate func changed(from old: ContentLine?, to new: ContentLine) -> ContentLine {
        var names = ((old?.parameters ?? []) + new.parameters).map(\.name).filter { old?[$0] != new[$0] }
        if Self.timeNames.contains(name) { names += ["TZID", "VALUE"] }
        return names.reduce(ContentLine(name, parameters, value: new.value)) { line, name in
            line.setting(name, to: new.parameters.first { $0.name == name })
        }
    }
}

extension Event {
    fileprivate var zones: [Zone] {
        let ends = ([end] + extraDates.map(\.end)).compactMap { if case .time(let time) = $0 { time } else { nil } }
        let times = [start, recurrenceID?.time].compactMap { $0 } + ends + extraDates.map(\.start) + excludedDates
        return Array(Set(times.compactMap(\.zone))).sorted { $0.identifier < $1.identifier }
    }
}

/// Values that are still to be placed, in their order.
private struct Multiset<Element: Hashable> {
    private let elements: [Element]
    private var counts: [Element: Int]
    /// All elements before this index are placed.
    private var firstOpen: Int = 0

    init(_ elements: [Element]) {
        self.elements = elements
        counts = Dictionary(elements.map { ($0, 1) }, uniquingKeysWith: +)
    }

    var remaining: [Element] {
        var rest = self
        return elements.filter { rest.removeAll([$0]) }
    }

    /// Removes the values if all of them are there.
    mutating func removeAll(_ values: [Element]) -> Bool {
        let needed = Multiset(values).counts
        guard needed.allSatisfy({ counts[$0.key, default: 0] >= $0.value }) else { return false }
        counts.merge(needed, uniquingKeysWith: -)
        return true
    }

    mutating func removeFirst(where test: (Element) -> Bool) -> Element? {
        while firstOpen < elements.count, counts[elements[firstOpen]] == 0 { firstOpen += 1 }
        guard let found = elements[firstOpen...].first(where: { test($0) && counts[$0] != 0 }) else { return nil }
        counts[found, default: 1] -= 1
        return found
    }
}
