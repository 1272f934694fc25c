import CalDates
import CalEvents

/// A place in an item, which the versions of one component share. Slots sort as an export lists them.
enum Slot: Hashable, Comparable {
    case mainEvent
    case override(InstanceKey)
    /// A component that is no event, by its name and recurrence ID.
    case other(String)
}

/// Finds the slots of components, by the clock of their series' newest main event.
struct Slots {
    private let seriesStart: EventTime?

    init(seriesStart: EventTime?) {
        self.seriesStart = seriesStart
    }

    init(_ versions: [ComponentReading]) {
        let mains = versions.filter { $0.isMainEvent && $0.hasOwnStart }
        var candidates = mains.filter { $0.role == .statement }
        if candidates.isEmpty {
            candidates = mains
        }
        // Of equal ones, the last that was read counts.
        seriesStart = candidates.reversed().max { $0.revision < $1.revision }?.event?.start
    }

    subscript(component: ComponentReading) -> Slot {
        switch component.content {
        case .other(let other):
            return .other(other.slot)
        case .event(let event):
            guard let id = event.recurrenceID else { return .mainEvent }
            return .override(key(of: id.time, overrideStart: event.start))
        }
    }

    /// What is stored must not depend on who imports it, so floating times are compared as if in UTC.
    func key(of time: EventTime, overrideStart: EventTime) -> InstanceKey {
        EventSeries.key(of: time, in: seriesStart, overrideStart: overrideStart, viewer: .utc)
    }

    /// Of several in one slot, the first.
    func table(of components: [ComponentReading]) -> [Slot: ComponentReading] {
        Dictionary(components.map { (self[$0], $0) }) { first, _ in first }
    }
}

extension [ComponentReading] {
    /// One for each slot: the main event, the overrides by their instances, then the other components.
    func inExportOrder() -> [ComponentReading] {
        Slots(self).table(of: self).sorted { $0.key < $1.key }.map(\.value)
    }
}
