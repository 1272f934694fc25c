import CalDates
import CalEvents
import CalSupport

/// One of the three items of a merge, with its exceptions laid on the instances of the merged series.
///
/// If one side moves a series from nine to ten, the other side's exception for a Tuesday at nine means that Tuesday
/// at ten.
struct MergeSide {
    /// A component as this side has it, or as its series implies it.
    struct Part {
        let reading: ComponentReading
        var lines: Component
        let isImplied: Bool
    }

    private let main: Event?
    /// The main event whose start and rule the merged series has, without its exclusions.
    private let frame: Event?
    private let slots: Slots
    private var standIns: StandIns
    private(set) var parts: [Slot: Part] = [:]
    /// The instance of the merged series that each override is on.
    private(set) var instances: [Slot: EventTime] = [:]

    init(_ item: CalendarItem, frame: Event?) {
        main = item.events.first { $0.recurrenceID == nil }
        self.frame = frame
        slots = Slots(seriesStart: frame?.start)
        standIns = StandIns(uid: item.uid, slots: Slots(seriesStart: main?.start))

        for component in item.components {
            standIns.add(component)
            add(component)
        }
    }

    /// The component in a slot. For an occurrence with no override it is what the series says, unless that lacks it.
    func part(in slot: Slot, instance: EventTime?) throws(ICSError) -> Part? {
        if let part = parts[slot] {
            return part
        }
        guard let instance, let standIn = try standIns.override(ofInstanceAt: ownInstance(for: instance)) else {
            return nil
        }

        var lines = standIn.lines
        lines.set(ContentLine("RECURRENCE-ID", time: instance))
        return Part(reading: standIn, lines: lines, isImplied: true)
    }

    /// What the main event says of any occurrence, without when it is.
    var detailsOfSeries: Part? {
        guard let main = parts[.mainEvent] else { return nil }
        var lines = main.lines
        lines.properties.removeAll { Fields.timeNames.contains($0.name) || ContentLine.timeNames.contains($0.name) }
        return Part(reading: main.reading, lines: lines, isImplied: true)
    }

    private var hasOtherStart: Bool {
        guard let main, let frame else { return false }
        return main.start != frame.start
    }

    private mutating func add(_ component: ComponentReading) {
        var part = Part(reading: component, lines: component.lines, isImplied: false)
        guard let event = component.event, let id = event.recurrenceID else {
            if component.isMainEvent {
                realignExclusions(in: &part.lines)
            }
            parts[slots[component]] = part
            return
        }

        let instance = mergedInstance(for: id.time)
        if instance != id.time, let written = part.lines["RECURRENCE-ID"] {
            part.lines.set(ContentLine("RECURRENCE-ID", time: instance).copying("RANGE", from: written))
        }
        let slot = Slot.override(slots.key(of: instance, overrideStart: event.start))
        parts[slot] = part
        instances[slot] = instance
    }

    private func realignExclusions(in lines: inout Component) {
        guard hasOtherStart, let main else { return }
        lines.properties.removeAll { $0.name == "EXDATE" }
        lines.properties += main.excludedDates.map { ContentLine("EXDATE", time: mergedInstance(for: $0)) }
    }

    private func mergedInstance(for time: EventTime) -> EventTime {
        guard hasOtherStart, let main, let frame else { return time }
        return frame.counterpart(of: time, inSeriesStartingAt: main.start) ?? time
    }

    private func ownInstance(for time: EventTime) -> EventTime {
        guard hasOtherStart, let main, let frame else { return time }
        return main.withoutExclusions.counterpart(of: time, inSeriesStartingAt: frame.start) ?? time
    }
}

extension Event {
    var withoutExclusions: Event {
        var event = self
        event.excludedDates = []
        return event
    }

    /// The instance of this main event that stands for `time` in another version of the series: the one on the same
    /// day, or else the one that has moved as far as the start.
    fileprivate func counterpart(of time: EventTime, inSeriesStartingAt otherStart: EventTime) -> EventTime? {
        let clockTime = otherStart.conforming(time, viewer: .utc).wallTime
        let shift = start.wallTime.seconds - otherStart.wallTime.seconds
        let candidates = [time, .allDay(clockTime.day), start.replacing(clockTime.adding(seconds: shift))]
        return candidates.lazy.compactMap { override(ofInstanceAt: $0, viewer: .utc)?.recurrenceID?.time }.first
    }
}
