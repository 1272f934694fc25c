import CalDates

extension SeriesDraft {
    private static let mostPinnedInstances: Int = 1000

    /// Changes the details of `occurrence` and all after it without splitting the series, whose later half the
    /// organizer's messages would not reach. The main event changes, and overrides keep the earlier ones as they are.
    ///
    /// - Returns: `false`, having changed nothing, if only a split can do it.
    mutating func changeDetails(from occurrence: Occurrence, _ changes: EventChanges) -> Bool {
        let split = key(of: occurrence)
        let changesTimes = changes.start != nil || changes.end != nil || changes.rules != nil || changes.limit != nil
        guard !changesTimes, var event = main, let pins = overridesPinningInstances(before: split) else { return false }

        for index in overrides.indices where overrides[index].isCurrent && key(of: overrides[index].event) >= split {
            changes.applyDetails(to: &overrides[index].event, inSeriesOf: main)
        }

        changes.applyDetails(to: &event)
        if event != main {
            main = event
            overrides += pins
        }
        return true
    }

    /// An override for each earlier instance that has none. `nil` if there are too many, or not all are alike.
    private func overridesPinningInstances(before split: InstanceKey) -> [Override]? {
        guard let instances, !overrides.contains(where: \.event.includesFuture),
            instances.event.extraDates.allSatisfy({ $0.end == nil })
        else { return nil }

        var times: [InstanceKey: WallTime] = [:]
        var budget = QueryLimits.workPerSeries
        let earlier = Range(before: split)
        instances.visit(listed: earlier, ruled: earlier, limit: Self.mostPinnedInstances + 1, budget: &budget) {
            times[$0.key] = $0.time
            return true
        }
        guard budget >= 0, times.count <= Self.mostPinnedInstances else { return nil }

        for override in overrides {
            times[key(of: override.event)] = nil
        }
        let main = instances.event
        let events = times.values.compactMap { main.override(ofInstanceAt: main.start.replacing($0), viewer: viewer) }
        return events.map { Override(event: $0) }
    }
}
