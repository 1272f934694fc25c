import CalDates
import CalSupport
import Foundation

/// Times in properties that libical does not know in all of its versions.
extension Date {
    /// Reads `20140902T093000Z`. Some programs leave out the `Z`, and mean the same.
    package init?(utcStamp text: String) {
        let bytes = Array(text.trimmed.utf8)
        let pattern = Array("....-..-.....:..:..".utf8)
        guard bytes.count == 15 || bytes.count == 16 else { return nil }

        var rest = bytes[...]
        let punctuated = pattern.map { place -> UInt8 in
            guard place == "." else { return place }
            return rest.removeFirst()
        }
        guard let time = WallTime(String(utf8: punctuated)) else { return nil }
        self.init(Instant(time, offset: 0))
    }

    package var utcStamp: String {
        Instant(self).wallTime(offset: 0).description.filter { $0 != "-" && $0 != ":" } + "Z"
    }
}
