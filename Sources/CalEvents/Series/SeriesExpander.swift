import CalDates
import CalSupport

/// Turns a series into its occurrences for one viewer: the main event's instances, with the overrides applied.
struct SeriesExpander {
    struct Result {
        var occurrences: [Occurrence] = []
        /// Whether the limit or the budget of work ended the search.
        var isIncomplete: Bool = false
        var work: Int = 0

        /// Keeps the first occurrences that together touch at most `limit` of `days`, counting each one's days.
        mutating func cut(toCover limit: Int, of days: ClosedRange<Day>) {
            var covered = 0
            let excess = occurrences.firstIndex { occurrence in
                covered += occurrence.days.clamped(to: days).count
                return covered > limit
            }
            guard let excess else { return }
            occurrences.removeSubrange(excess...)
            isIncomplete = true
        }
    }

    let series: EventSeries
    let viewer: Zone
    private let instances: InstanceSet?
    /// One for each instance that has any, in order of key.
    private let overrides: [(key: InstanceKey, event: Event)]

    init(_ series: EventSeries, viewer: Zone) {
        (self.series, self.viewer) = (series, viewer)
        instances = series.main.map { InstanceSet($0, viewer: viewer) }
        var winners: [InstanceKey: Event] = [:]
        for event in series.overrides {
            let key = series.key(of: event, viewer: viewer)
            if winners[key].map({ $0.revision <= event.revision }) ?? true { winners[key] = event }
        }
        overrides = winners.isEmpty ? [] : winners.keys.sorted().compactMap { key in winners[key].map { (key, $0) } }
    }

    /// The first `limit` occurrences in `window`, in order, of the events that pass `isWanted`.
    func expand(_ window: Window, limit: Int, where isWanted: (Event) -> Bool = { _ in true }) -> Result {
        guard series.main?.status != .cancelled else { return Result() }
        let limit = min(limit, QueryLimits.occurrencesPerQuery)
        var budget = QueryLimits.workPerSeries
        var found: [Occurrence] = []
        if let instances {
            // Each THISANDFUTURE override starts a stretch in which it stands in for the main event.
            let changes = overrides.filter { $0.event.recurrenceID?.includesFuture == true && isCurrent($0, &budget) }
            for index in 0...changes.count {
                let change = index == 0 ? nil : changes[index - 1]
                let event = change?.event ?? instances.event
                guard event.status != .cancelled, isWanted(event) else { continue }
                let keys = (change?.key ?? .lowest)..<(index < changes.count ? changes[index].key : .highest)
                found += occurrences(
                    of: instances, keys: keys, as: event, in: window, limit: limit + 1, budget: &budget)
                if found.count > 2 * limit { found = Array(found.sorted().prefix(limit + 1)) }
            }
        }
        for override in overrides where override.event.status != .cancelled {
            let event = override.event
            let occurrence = Occurrence(
                Occurrence.Subject(event, in: series), start: event.start, length: event.length(for: viewer),
                originalStart: event.recurrenceID?.time ?? event.start, viewer: viewer)
            if window.contains(occurrence), isWanted(event), isCurrent(override, &budget) { found.append(occurrence) }
        }
        if found.count > 1 { found.sort() }
        let isIncomplete = found.count > limit || budget < 0
        found.removeLast(max(0, found.count - limit))
        return Result(occurrences: found, isIncomplete: isIncomplete, work: QueryLimits.workPerSeries - budget)
    }

    /// An override of an instance that the series no longer has is left over from before, if the series is newer.
    private func isCurrent(_ override: (key: InstanceKey, event: Event), _ budget: inout Int) -> Bool {
        guard let instances, instances.event.sequence > override.event.sequence else { return true }
        return instances.contains(key: override.key, budget: &budget)
    }

    private func isOverridden(_ key: InstanceKey) -> Bool {
        let index = overrides.partitionPoint { $0.key >= key }
        return index < overrides.count && overrides[index].key == key
    }

    /// The instances with these keys, shown as `event`: the main event or a THISANDFUTURE override.
    private func occurrences(
        of instances: InstanceSet, keys: Range<InstanceKey>, as event: Event, in window: Window, limit: Int,
        budget: inout Int
    ) -> [Occurrence] {
        let origin = instances.event.start
        let length = event.length(for: viewer)
        var (form, shift) = (origin, 0)
        var starts = window.starts(ofLength: length, isAllDay: event.isAllDay)
        if event.recurrenceID != nil {
            (form, shift) = origin.carrying(event, viewer: viewer)
            starts = (starts.lowerBound - shift - 2 * .day)..<(starts.upperBound - shift + 2 * .day)
        }
        let earliestPeriod = starts.lowerBound - (instances.longestPeriod == 0 ? 0 : instances.longestPeriod + .day)

        var subject: Occurrence.Subject?
        var found: [Occurrence] = []
        var seen: Set<InstanceKey> = []
        let listed = Range(instants: earliestPeriod..<starts.upperBound).clamped(to: keys)
        instances.visit(listed: listed, ruled: Range(instants: starts).clamped(to: keys), limit: limit, budget: &budget)
        { instance in
            guard !isOverridden(instance.key) else { return false }
            let shared = subject ?? Occurrence.Subject(event, in: series)
            subject = shared
            var start = form.replacing(instance.time.adding(seconds: shift))
            // An extra date can name the second of two equal times on the clock, which only UTC can express.
            if event.recurrenceID == nil, !event.isAllDay, start.instant(for: viewer) != instance.key.instant {
                start = EventTime(inUTC: instance.key.instant)
            }
            let occurrence = Occurrence(
                shared, start: start, length: event.recurrenceID == nil ? instance.length ?? length : length,
                originalStart: event.recurrenceID == nil ? start : origin.replacing(instance.time), viewer: viewer)
            guard window.contains(occurrence) else { return false }
            if !instances.event.repeats || seen.insert(instance.key).inserted { found.append(occurrence) }
            return true
        }
        return found
    }
}

extension EventTime {
    /// The form that a THISANDFUTURE override gives later instances of a series that starts at this time, and how
    /// far it moves them on the wall clock.
    func carrying(_ change: Event, viewer: Zone) -> (form: EventTime, shift: Int) {
        let form = change.isAllDay == isAllDay ? conforming(change.start, viewer: viewer) : change.start
        let original = conforming(change.recurrenceID?.time ?? change.start, viewer: viewer).wallTime
        return (form, form.wallTime.seconds - (form.isAllDay ? WallTime(original.day) : original).seconds)
    }
}

extension EventSeries {
    /// The key of the instance that `override` replaces.
    package func key(of override: Event, viewer: Zone) -> InstanceKey {
        let time = override.recurrenceID?.time ?? override.start
        return Self.key(of: time, in: main?.start, overrideStart: override.start, viewer: viewer)
    }

    /// With no series to go by, a floating recurrence ID is taken to be in its own event's zone.
    package static func key(of time: EventTime, in seriesStart: EventTime?, overrideStart: EventTime, viewer: Zone)
        -> InstanceKey
    {
        let frame = seriesStart ?? (time.isAllDay || overrideStart.isAllDay ? time : overrideStart)
        return frame.instanceKey(of: time, viewer: viewer)
    }
}
