import CalKit
import CalSupport

/// The JSON of an occurrence, in the parts that it shares with others of its event and those that are its own.
extension Occurrence {
    var fieldsBeforeTimes: [JSON.Field] {
        [
            JSON.Field(key: "id", value: .string(seriesID)),
            JSON.Field(key: "uid", value: .string(uid)),
            JSON.Field(key: "calendar", value: .string(calendar)),
            JSON.Field(key: "summary", value: .string(summary)),
            JSON.Field(key: "location", value: .optional(location)),
            JSON.Field(key: "description", value: .optional(notes)),
            JSON.Field(key: "allDay", value: .bool(isAllDay)),
            JSON.Field(key: "recurring", value: .bool(isRecurring)),
        ]
    }

    var fieldsAfterTimes: [JSON.Field] {
        [JSON.Field(key: "declined", value: .bool(isDeclined))]
    }

    func timestamps(in zone: Zone) -> (start: String, end: String) {
        guard isAllDay else { return (zone.timestamp(for: start), zone.timestamp(for: end)) }

        // As in iCalendar, the end is the day after the last.
        return (days.lowerBound.description, (days.upperBound + 1).description)
    }
}

extension JSONArrayWriter {
    /// The bytes of an occurrence's object that come before its start, and after its end.
    private struct Frame {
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

    /// Writes what `JSON(occurrence, in: zone)` gives for each, but encodes the texts of a repeating event only once.
    mutating func write(_ occurrences: [Occurrence], in zone: Zone) throws(FileError) {
        let betweenTimes = Array(#"", "end": ""#.utf8)
        var frames: [ObjectIdentifier: Frame] = [:]
        func frame(around occurrence: Occurrence) -> Frame {
            guard occurrence.isRecurring else { return Frame(around: occurrence) }
            if let known = frames[occurrence.subjectID] {
                return known
            }

            let frame = Frame(around: occurrence)
            frames[occurrence.subjectID] = frame
            return frame
        }

        for occurrence in occurrences {
            let frame = frame(around: occurrence)
            let (start, end) = occurrence.timestamps(in: zone)
            try write { bytes in
                bytes += frame.head
                bytes.append(utf8: start)
                bytes += betweenTimes
                bytes.append(utf8: end)
                bytes += frame.tail
            }
        }
    }
}
