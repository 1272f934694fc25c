import CalDates
import CalSupport

extension EventTime: Codable {
    /// Decodes a time from its text and its zone.
    public init(from decoder: any Decoder) throws {
        self = try TimeForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the time like `{"time": "2014-09-02T09:00:00", "zone": "Europe/Berlin"}`.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { try TimeForm(self, $0).encode(to: encoder) }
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
        days = value.days == 0 ? nil : value.days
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

    init(_ value: EventEnd, _ zones: ZoneNamer) {
        switch value {
        case .time(let time): self = .time(TimeForm(time, zones))
        case .duration(let length): self = .duration(DurationForm(length))
        }
    }

    init(from decoder: any Decoder) throws {
        if try decoder.container(keyedBy: MemberKey.self).contains("time") {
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

struct RecurrenceIDForm: Codable {
    private let start: TimeForm
    private let includesFuture: Bool

    init(_ id: Event.RecurrenceID, _ zones: ZoneNamer) {
        start = TimeForm(id.time, zones)
        includesFuture = id.includesFuture
    }

    func value(_ zones: ZoneFinder) throws -> Event.RecurrenceID {
        Event.RecurrenceID(try start.value(zones), includesFuture: includesFuture)
    }
}

struct ExtraDateForm: Codable {
    private let start: TimeForm
    private let end: EndForm?

    init(_ date: Event.ExtraDate, _ zones: ZoneNamer) {
        start = TimeForm(date.start, zones)
        end = date.end.map { EndForm($0, zones) }
    }

    func value(_ zones: ZoneFinder) throws -> Event.ExtraDate {
        try Event.ExtraDate(start.value(zones), end: end?.value(zones))
    }
}

// A zone that a file defined is large, and an event may name it a thousand times. So each coded value lists such zones
// once, under `zones`, and its times name them by key.

/// Names the zones of a value that is being encoded.
final class ZoneNamer {
    private var ownZones: [String: Zone] = [:]

    /// The identifier of a zone that is known by it, or else `#` and the identifier, with a number if that is taken.
    func name(of zone: Zone) -> String {
        guard !zone.isKnownByIdentifier else { return zone.identifier }

        var key = "#" + zone.identifier
        var number = 1
        while let taken = ownZones[key], taken != zone || taken.codedDefinition != zone.codedDefinition {
            number += 1
            key = "#\(zone.identifier) (\(number))"
        }
        ownZones[key] = zone
        return key
    }

    /// Has `body` encode a value, and adds the zones that it named.
    static func encode(to encoder: any Encoder, _ body: (ZoneNamer) throws -> Void) throws {
        let namer = ZoneNamer()
        try body(namer)
        guard !namer.ownZones.isEmpty else { return }

        var container = encoder.container(keyedBy: MemberKey.self)
        try container.encode(namer.ownZones, forKey: "zones")
    }
}

/// Finds the zones of a value that is being decoded.
final class ZoneFinder {
    let decoder: any Decoder
    private let ownZones: [String: Zone]
    private lazy var database = decoder.zoneDatabase

    init(_ decoder: any Decoder) throws {
        self.decoder = decoder
        let container = try decoder.container(keyedBy: MemberKey.self)
        ownZones = try container.decodeIfPresent([String: Zone].self, forKey: "zones") ?? [:]
    }

    func zone(named name: String) throws -> Zone {
        guard name.utf8.starts(with: "#".utf8) else { return try decoder.zone(identifiedBy: name, in: database) }
        guard let zone = ownZones[name] else {
            throw decoder.refusal("the zone \(name.quoted) is not defined; add it to \"zones\"")
        }
        return zone
    }
}
