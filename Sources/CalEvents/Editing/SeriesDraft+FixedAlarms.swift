import CalDates

/// An alarm at a fixed instant fires once, so it goes with one instance of its series: the next, or else the last.
extension SeriesDraft {
    /// Whether `alarm` is at a fixed instant, and for the instance with this key or a later one.
    func isFixed(_ alarm: Alarm, from key: InstanceKey) -> Bool {
        guard case .at(let date) = alarm.trigger, let instances else { return false }

        var instant = Instant(date)
        if instances.event.isAllDay {
            instant = Zone.utc.start(of: Day(date, in: viewer))
        }
        guard let next = instances.first(in: Range(from: InstanceKey(instant))) else {
            return instances.first(in: Range(from: key)) != nil
        }
        return next.key >= key
    }

    /// Of the fixed alarms that an override shares with the main event, leaves each with the one that it is for.
    mutating func handOverFixedAlarms(to override: inout Event) {
        let key = key(of: override)
        let shared = main?.alarms.filter { $0.isAtFixedInstant && override.alarms.contains($0) } ?? []
        let own = shared.filter { isFixed($0, from: key) && !isFixed($0, from: key.next) }

        override.alarms.removeAll { shared.contains($0) && !own.contains($0) }
        main?.alarms.removeAll(where: own.contains)
    }
}

extension Alarm {
    var isAtFixedInstant: Bool {
        guard case .at = trigger else { return false }
        return true
    }
}
