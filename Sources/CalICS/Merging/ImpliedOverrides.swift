import CalDates
import CalEvents
import CalSupport

/// Writes an instance of a series out as an override, so that a merge has lines to change or compare.
struct ImpliedOverrides {
    private static let recurrenceNames: Set<String> = ["RRULE", "RDATE", "EXDATE", "EXRULE"]

    private let uid: String
    private let slots: Slots
    private var main: Event?
    /// The THISANDFUTURE overrides, in order.
    private var changes: [(slot: Slot, event: Event)] = []

    init(uid: String, slots: Slots) {
        self.uid = uid
        self.slots = slots
    }

    /// Takes the series' components, which must come in order.
    mutating func add(_ component: ComponentReading) {
        guard let event = component.event else { return }
        if event.recurrenceID == nil {
            main = event
        } else if event.recurrenceID?.includesFuture == true {
            changes.append((slots[component], event))
        }
    }

    /// `nil` if the series has no such instance.
    func override(ofInstanceAt time: EventTime) throws(ICSError) -> ComponentReading? {
        guard let event = main?.override(ofInstanceAt: time, under: change(inForceAt: time), viewer: .utc),
            let id = event.recurrenceID
        else { return nil }

        var lines = Component(text: event.source.bytes)
        lines.properties.removeAll { line in
            Self.recurrenceNames.contains(line.name) || LargeAttachments.includes(name: line.name, value: line.value)
        }
        lines.set(ContentLine("RECURRENCE-ID", time: id.time))
        lines.set(ContentLine("DTSTART", time: event.start))

        var times = [id.time, event.start]
        if case .time(let end) = event.end {
            lines.set(ContentLine("DTEND", time: end))
            times.append(end)
        }

        let scope = ZoneScope(event.source.usage, adding: times.compactMap(\.zone))
        return try ComponentReading(.event(event)).changed(to: lines, uid: uid, scope: scope)
    }

    private func change(inForceAt time: EventTime) -> Event? {
        let slot = Slot.override(slots.key(of: time, overrideStart: time))
        let earlierCount = changes.partitionPoint { $0.slot >= slot }
        return changes[..<earlierCount].last?.event
    }
}
