import CalDates
import Foundation

let zones = ZoneDatabase()

/// The check that `Fuzz/run` has asked for. It traps if an input shows a fault.
private let check: @Sendable ([UInt8]) throws -> Void =
    switch ProcessInfo.processInfo.environment["PARSER"] {
    case "ics": { try checkFile($0) }
    case "vcards": { try checkFile(Array("BEGIN:VCARD\r\n".utf8) + $0) }
    case "rules": { checkRule(String(decoding: $0, as: UTF8.self)) }
    case "dates": { try checkTypedDates(String(decoding: $0, as: UTF8.self)) }
    case "filters": { try checkFilter(String(decoding: $0, as: UTF8.self)) }
    case "answers": { checkAnswers($0) }
    default: fatalError("set PARSER to the name of a folder in Fuzz/seeds")
    }

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    do {
        try check(Array(UnsafeBufferPointer(start: start, count: count)))
    } catch {
        fatalError("what was read cannot be used: \(error)")
    }
    return 0
}
