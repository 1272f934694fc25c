import CalDates
import CalEvents
import CalSupport
import Foundation

// Earlier shapes of the syntax layer. Each goes with its last user.

extension Libical {
    static func time(_ written: String) -> EventTime? { EventTime(written: written) }
}

extension ContentLine {
    init(status: Event.Status) { self.init("STATUS", keyword: status.rawValue) }

    @_disfavoredOverload
    func setting(_ name: String, to parameter: EventProperty.Parameter) -> ContentLine {
        setting(name, to: Parameter(name: parameter.name, value: parameter.value))
    }
}

extension Outline {
    var input: ICSInput {
        var input = ICSInput([], name: file.name)
        input.bytes = file.bytes
        input.encoding = file.encoding.name
        return input
    }
}

extension ICSInput {
    /// Only for the input of an outline.
    var file: TextFile { TextFile(name: name, converted: bytes, from: encoding) }

    func component(_ entry: Outline.Entry, log: inout WarningLog) throws(ICSError) -> Component {
        file.component(entry, log: &log)
    }

    func component(_ entry: Outline.Entry) throws(ICSError) -> Component { file.component(entry) }
}

typealias EntryList = [Outline.Entry]

extension [Outline.Entry] {
    func withUID<Result>(at index: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        self[index].uid.withBytes(body)
    }

    func length(at index: Int) -> Int { self[index].range.count }
    func envelope(at index: Int) -> Int { self[index].envelope }
    mutating func setUID(_ uid: String, at index: Int) { self[index].uid = uid }
}

typealias ByteView = UnsafeBufferPointer<UInt8>

extension UnsafeBufferPointer<UInt8> {
    func order(beside other: Self) -> Int {
        elementsEqual(other) ? 0 : lexicographicallyPrecedes(other) ? -1 : 1
    }
}

extension String {
    func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text = self
        return text.withUTF8(body)
    }

    func hasSameBytes(as other: String) -> Bool { utf8.elementsEqual(other.utf8) }
}
