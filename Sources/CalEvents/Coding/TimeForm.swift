import CalDates
import CalSupport

extension EventTime: Codable {
    /// Decodes a time from its text and its zone.
    public init(from decoder: any Decoder) throws {
        self = try TimeForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the time like `{"time": "2014-09-02T09:00:00", "zone": "Europe/Berlin"}`.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { TimeForm(self, $0) }
    }
}

/// The coded form of an ``EventTime``.
struct TimeForm: Codable {
    private let time: String
    private let zone: String?

    init(_ value: EventTime, _ zones: ZoneNamer) {
        time =
            switch value {
            case .allDay(let day): day.description
            case .floating(let wall), .zoned(let wall, _): wall.description
            case .utc(let wall): wall.description + "Z"
            }

        if case .zoned(_, let own) = value {
            zone = zones.name(of: own)
        } else {
            zone = nil
        }
    }

    func value(_ zones: ZoneFinder) throws -> EventTime {
        if let wall = WallTime(inAnyYear: time) {
            guard let zone else { return .floating(wall) }
            return .zoned(wall, try zones.zone(named: zone))
        }
        if zone == nil, let day = Day(inAnyYear: time) {
            return .allDay(day)
        }
        if zone == nil, time.hasSuffix("Z"), let wall = WallTime(inAnyYear: String(time.dropLast())) {
            return .utc(wall)
        }

        let forms = "2014-09-02, 2014-09-02T07:00:00Z or, with or without a zone, 2014-09-02T09:00:00"
        throw zones.decoder.refusal("\(time.quoted) is no time; write it like \(forms)")
    }
}

/// The coded form of an ``EventDuration``.
struct DurationForm: Codable {
    private let days: Int?
    private let seconds: Int

    init(_ value: EventDuration) {
        seconds = value.seconds
        if value.days == 0 {
            days = nil
        } else {
            days = value.days
        }
    }

    func value(for decoder: any Decoder) throws -> EventDuration {
        let length = EventDuration(days: days ?? 0, seconds: seconds)
        guard length.days == days ?? 0, length.seconds == seconds else {
            throw decoder.refusal("a length is over \(Day.limit.grouped) days; give a shorter one")
        }
        return length
    }
}

/// The coded form of an ``EventEnd``: that of a time, or that of a length.
enum EndForm: Codable {
    case time(TimeForm)
    case duration(DurationForm)

    private enum Key: CodingKey {
        case time
    }

    init(_ value: EventEnd, _ zones: ZoneNamer) {
        switch value {
        case .time(let time): self = .time(TimeForm(time, zones))
        case .duration(let length): self = .duration(DurationForm(length))
        }
    }

    init(from decoder: any Decoder) throws {
        if try decoder.container(keyedBy: Key.self).contains(.time) {
            self = .time(try TimeForm(from: decoder))
        } else {
            self = .duration(try DurationForm(from: decoder))
        }
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .time(let form): try form.encode(to: encoder)
        case .duration(let form): try form.encode(to: encoder)
        }
    }

    func value(_ zones: ZoneFinder) throws -> EventEnd {
        switch self {
        case .time(let form): .time(try form.value(zones))
        case .duration(let form): .duration(try form.value(for: zones.decoder))
        }
    }
}
