import CalDates
import CalSupport

/// Turns a series into its occurrences for one viewer: the main event's instances, with the overrides applied.
struct SeriesExpander {
    private struct Override {
        let key: InstanceKey
        let event: Event
    }

    /// Instances that one event speaks for: the main event, or a THISANDFUTURE override until the next.
    private struct Stretch {
        let event: Event
        var keys: Range<InstanceKey>
    }

    /// A move on the wall clock differs from the same move in instants by less than this.
    private static let clockSlack: Int = 2 * .day

    let series: EventSeries
    let viewer: Zone
    private let instances: InstanceSet?
    /// The newest for each instance that has any, in order of key.
    private let overrides: [Override]

    init(_ series: EventSeries, viewer: Zone) {
        self.series = series
        self.viewer = viewer
        instances = series.main.map { InstanceSet($0, viewer: viewer) }
        overrides = Self.newestOverrides(of: series, viewer: viewer)
    }

    /// The first `limit` occurrences in `window`, in order, of the events that pass `isWanted`.
    func expand(_ window: Window, limit: Int, where isWanted: (Event) -> Bool = { _ in true }) -> Expansion {
        guard series.main?.status != .cancelled else { return Expansion() }
        let limit = min(limit, QueryLimits.occurrencesPerQuery)
        var budget = QueryLimits.workPerSeries
        var found: [Occurrence] = []

        if let instances {
            for stretch in stretches(of: instances, budget: &budget) {
                guard stretch.event.status != .cancelled, isWanted(stretch.event) else { continue }
                // One more than the limit shows whether there are more.
                found += occurrences(of: instances, in: stretch, window: window, limit: limit + 1, budget: &budget)
                if found.count > 2 * limit {
                    found.keepEarliest(limit + 1)
                }
            }
        }

        for override in overrides where override.event.status != .cancelled {
            let occurrence = Occurrence(of: override.event, in: series, viewer: viewer)
            if window.contains(occurrence), isWanted(override.event), isCurrent(override, budget: &budget) {
                found.append(occurrence)
            }
        }

        let isIncomplete = found.count > limit || budget < 0
        found.keepEarliest(limit)
        return Expansion(occurrences: found, isIncomplete: isIncomplete, work: QueryLimits.workPerSeries - budget)
    }

    // MARK: Overrides

    private static func newestOverrides(of series: EventSeries, viewer: Zone) -> [Override] {
        guard !series.overrides.isEmpty else { return [] }

        var newest: [InstanceKey: Event] = [:]
        for event in series.overrides {
            let key = series.key(of: event, viewer: viewer)
            if let rival = newest[key], rival.revision > event.revision {
                continue
            }
            newest[key] = event
        }

        // Sorting the keys alone spares moving whole events about.
        return newest.keys.sorted().compactMap { key in
            guard let event = newest[key] else { return nil }
            return Override(key: key, event: event)
        }
    }

    /// An override of an instance that the series no longer has is left over from before, if the series is newer.
    private func isCurrent(_ override: Override, budget: inout Int) -> Bool {
        guard let instances, instances.event.sequence > override.event.sequence else { return true }
        return instances.contains(key: override.key, budget: &budget)
    }

    private func isOverridden(_ key: InstanceKey) -> Bool {
        let index = overrides.partitionPoint { $0.key >= key }
        return index < overrides.count && overrides[index].key == key
    }

    // MARK: Instances

    private func stretches(of instances: InstanceSet, budget: inout Int) -> [Stretch] {
        var stretches = [Stretch(event: instances.event, keys: .lowest ..< .highest)]
        for override in overrides where override.event.includesFuture && isCurrent(override, budget: &budget) {
            let last = stretches.count - 1
            stretches[last].keys = stretches[last].keys.lowerBound..<override.key
            stretches.append(Stretch(event: override.event, keys: override.key ..< .highest))
        }
        return stretches
    }

    /// The occurrences of the instances that have no override of their own, in no order.
    private func occurrences(
        of instances: InstanceSet, in stretch: Stretch, window: Window, limit: Int, budget: inout Int
    ) -> [Occurrence] {
        let event = stretch.event
        let seriesStart = instances.event.start
        let length = event.length(for: viewer)

        var change: CarriedChange?
        var starts = window.starts(ofLength: length, isAllDay: event.isAllDay)
        if event.recurrenceID != nil {
            let carried = seriesStart.carrying(event, viewer: viewer)
            let earliest = starts.lowerBound - (carried.shift + Self.clockSlack)
            let end = starts.upperBound - (carried.shift - Self.clockSlack)
            change = carried
            starts = earliest..<end
        }

        var earliestListed = starts.lowerBound
        if instances.longestPeriod > 0 {
            earliestListed = earliestListed - (instances.longestPeriod + .day)
        }
        let listedKeys = Range(instants: earliestListed..<starts.upperBound).clamped(to: stretch.keys)
        let ruledKeys = Range(instants: starts).clamped(to: stretch.keys)

        // Most series have nothing in a window, and then need no subject.
        lazy var subject = Occurrence.Subject(event, in: series)
        func occurrence(of instance: InstanceSet.Instance) -> Occurrence {
            let start = start(of: instance, seriesStart: seriesStart)
            if let change {
                return Occurrence(
                    subject, start: change.start(ofInstanceAt: instance.time), length: length,
                    originalStart: start, viewer: viewer)
            }
            return Occurrence(
                subject, start: start, length: instance.length ?? length, originalStart: start, viewer: viewer)
        }

        var found: [Occurrence] = []
        var seen: Set<InstanceKey> = []
        instances.visit(listed: listedKeys, ruled: ruledKeys, limit: limit, budget: &budget) { instance in
            guard !isOverridden(instance.key) else { return false }
            let occurrence = occurrence(of: instance)
            guard window.contains(occurrence) else { return false }

            let isNew = !instances.event.repeats || seen.insert(instance.key).inserted
            if isNew {
                found.append(occurrence)
            }
            return true
        }
        return found
    }

    private func start(of instance: InstanceSet.Instance, seriesStart: EventTime) -> EventTime {
        let start = seriesStart.replacing(instance.time)
        guard !start.isAllDay, start.instant(for: viewer) != instance.key.instant else { return start }

        // An extra date can name the second of two equal times on the clock, which only UTC can express.
        return EventTime(inUTC: instance.key.instant)
    }
}
