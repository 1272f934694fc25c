import CalKit
import CalSupport

/// The JSON of an occurrence, in the parts that it shares with others of its event and those that are its own.
extension Occurrence {
    var fieldsBeforeTimes: [JSON.Field] {
        [
            JSON.Field(key: "id", value: .string(seriesID)),
            JSON.Field(key: "uid", value: .string(event.uid)),
            JSON.Field(key: "calendar", value: .string(calendar)),
            JSON.Field(key: "summary", value: .string(summary)),
            JSON.Field(key: "location", value: .optional(location)),
            JSON.Field(key: "description", value: .optional(event.notes)),
            JSON.Field(key: "allDay", value: .bool(isAllDay)),
            JSON.Field(key: "recurring", value: .bool(isRecurring)),
        ]
    }

    var fieldsAfterTimes: [JSON.Field] {
        [JSON.Field(key: "declined", value: .bool(event.isDeclined))]
    }

    func timestamps(in zone: Zone) -> (start: String, end: String) {
        guard isAllDay else { return (zone.timestamp(for: start), zone.timestamp(for: end)) }

        // As in iCalendar, the end is the day after the last.
        return (days.lowerBound.description, (days.upperBound + 1).description)
    }
}

extension ArraySlice<Occurrence> {
    private static let usualJSONSize: Int = 448

    /// What `JSON(occurrence, in: zone)` gives for each, as the lines of an array. An event's texts are encoded once.
    func jsonElements(in zone: Zone) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(count * Self.usualJSONSize)

        var frames: [ObjectIdentifier: JSONFrame] = [:]
        for occurrence in self {
            if !bytes.isEmpty {
                bytes.append(utf8: JSONArrayWriter.separator)
            }

            let frame = frames[occurrence.subjectID] ?? JSONFrame(around: occurrence)
            if occurrence.isRecurring {
                frames[occurrence.subjectID] = frame
            }

            let (start, end) = occurrence.timestamps(in: zone)
            bytes += frame.head
            bytes.append(utf8: start)
            bytes.append(utf8: #"", "end": ""#)
            bytes.append(utf8: end)
            bytes += frame.tail
        }
        return bytes
    }
}

/// The bytes of an occurrence's object that come before its start, and after its end.
private struct JSONFrame {
    var head: [UInt8] = []
    var tail: [UInt8] = []

    init(around occurrence: Occurrence) {
        head.reserveCapacity(512)
        head.append(utf8: "{")
        JSON.append(withoutBraces: occurrence.fieldsBeforeTimes, to: &head)
        head.append(utf8: #", "start": ""#)

        tail.reserveCapacity(32)
        tail.append(utf8: #"", "#)
        JSON.append(withoutBraces: occurrence.fieldsAfterTimes, to: &tail)
        tail.append(utf8: "}")
    }
}
