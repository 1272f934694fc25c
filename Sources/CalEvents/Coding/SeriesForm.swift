import CalDates

extension EventSeries: Codable {
    /// Decodes a series, with the ID that it had.
    public init(from decoder: any Decoder) throws {
        self = try SeriesForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the ID, the calendar and the events.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { SeriesForm(self, $0) }
    }
}

private struct SeriesForm: Codable {
    let id: String
    let calendar: String
    let main: EventForm?
    let overrides: [EventForm]?

    init(_ series: EventSeries, _ zones: ZoneNamer) {
        id = series.id
        calendar = series.calendar
        main = series.main.map { EventForm($0, zones) }
        overrides = series.overrides.unlessEmpty?.map { EventForm($0, zones) }
    }

    func value(_ zones: ZoneFinder) throws -> EventSeries {
        try EventSeries(
            id: id, calendar: calendar, main: main?.value(zones),
            overrides: overrides?.map { try $0.value(zones) } ?? [])
    }
}
