import CalKit
import Foundation
import TestSupport

/// The ways in which an app may code a value.
enum Coder: CaseIterable {
    case json, jsonWithOtherDates, xmlList, binaryList

    /// `value`, encoded and decoded.
    func copy<Value: Codable>(_ value: Value) throws -> Value {
        switch self {
        case .json:
            return try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
        case .jsonWithOtherDates:
            let encoder = JSONEncoder()
            encoder.dateEncodingStrategy = .iso8601
            let decoder = JSONDecoder()
            decoder.dateDecodingStrategy = .millisecondsSince1970
            decoder.userInfo[.zoneDatabase] = Fixtures.zones
            return try decoder.decode(Value.self, from: encoder.encode(value))
        case .xmlList:
            return try copy(value, format: .xml)
        case .binaryList:
            return try copy(value, format: .binary)
        }
    }

    private func copy<Value: Codable>(_ value: Value, format: PropertyListSerialization.PropertyListFormat) throws
        -> Value
    {
        let encoder = PropertyListEncoder()
        encoder.outputFormat = format
        return try PropertyListDecoder().decode(Value.self, from: encoder.encode(value))
    }
}

/// The JSON of `value` on one line, with its keys in order.
func json(of value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

func decoded<Value: Decodable>(_ type: Value.Type, from json: String) throws -> Value {
    try JSONDecoder().decode(type, from: Data(json.utf8))
}

/// A zone that no database has, with daylight time.
let islandZone: String = component(
    "VTIMEZONE",
    [
        "TZID:Island", "X-NOTE:kept",
        component(
            "STANDARD",
            [
                "DTSTART:19701025T030000", "TZOFFSETFROM:+0430", "TZOFFSETTO:+0330",
                "RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU",
            ]),
        component(
            "DAYLIGHT",
            [
                "DTSTART:19700329T020000", "TZOFFSETFROM:+0330", "TZOFFSETTO:+0430",
                "RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU",
            ]),
    ])
