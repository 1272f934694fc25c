import CalDates

extension Occurrence: Identifiable {
    /// Tells an occurrence from all others of its source.
    ///
    /// It is the same for viewers in any zone, and stays when the occurrence is retitled or moved. It changes when a
    /// whole repeating series is moved or split, since its instances are then other ones.
    public struct ID: Hashable, Sendable {
        let seriesID: String
        /// Series that are made in code can have one ID by chance.
        let uid: String
        /// A date, a floating time or a time in UTC. An event that stands alone has none.
        let instance: EventTime?
    }

    /// Which instance of its series an occurrence is.
    enum Instance {
        /// Its event neither repeats nor has overrides.
        case only
        /// Its original start says so, as that is written in the form of the series' start.
        case atOriginalStart
        /// The instance at this time. A recurrence ID may be written in another form than its series' start.
        case at(EventTime)

        /// The instance that `event` is at its own start.
        init(of event: Event, in series: EventSeries, viewer: Zone) {
            guard event.repeats || !series.overrides.isEmpty else {
                self = .only
                return
            }

            let time = event.originalStart
            if let seriesStart = series.main?.start {
                self = .at(seriesStart.naming(time, viewer: viewer))
            } else if case .floating(let wall) = time, !event.isAllDay {
                // With no series to go by, a floating recurrence ID is in its own event's zone.
                self = .at(event.start.replacing(wall))
            } else {
                self = .at(time)
            }
        }
    }

    /// What tells it from all other occurrences of its source, for a list or a table.
    public var id: ID {
        let instance: EventTime? =
            switch subject.instance {
            case .only: nil
            case .atOriginalStart: originalStart
            case .at(let time): time
            }
        return ID(seriesID: seriesID, uid: event.uid, instance: instance?.inUTCIfZoned)
    }
}
