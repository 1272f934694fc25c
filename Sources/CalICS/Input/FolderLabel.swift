import CalEvents
import CalSupport
import Foundation

/// The name and colour that a folder gives the calendar files in it: a vdir's, or those of a calendar in an `.icbu`.
package struct FolderLabel: Sendable {
    /// What Apple's `Info.plist` says of a calendar.
    private struct AppleInfo: Decodable {
        enum CodingKeys: String, CodingKey {
            case title = "Title"
            case color = "Color"
        }

        let title: String?
        let color: String?
    }

    /// The most that is read of a file with a label.
    static let maxFileSize = 1 << 16
    private static let fileNames: Set<Substring> = ["displayname", "color", "Info.plist"]
    private static let colorProperties = ["X-APPLE-CALENDAR-COLOR", "COLOR", "X-OUTLOOK-COLOR"]

    package private(set) var name: String?
    package private(set) var color: String?

    /// Fails if the folder has no label.
    ///
    /// - Parameters:
    ///   - folder: The folder that holds a calendar file.
    ///   - encoding: The name of the encoding of a vdir's files, unless that is UTF-8.
    ///   - read: Gives the file at a path, if there is one.
    package init?(of folder: String, encoding: String?, read: (String) -> [UInt8]?) {
        // Apple keeps the events in `NAME.calendar/Events`.
        for bundle in [folder, FileSystem.folder(containing: folder)] where bundle.hasSuffix(".calendar") {
            guard let bytes = read(bundle + "/Info.plist"),
                let info = try? PropertyListDecoder().decode(AppleInfo.self, from: Data(bytes))
            else { continue }
            name = info.title.flatMap(Self.firstLine)
            color = info.color
            return
        }

        func firstLine(ofFile bytes: [UInt8]?) -> String? {
            bytes.flatMap { try? TextEncoding(of: $0, named: encoding).string(from: $0) }.flatMap(Self.firstLine)
        }
        let nameFile = read(folder + "/displayname")
        color = firstLine(ofFile: read(folder + "/color"))
        guard nameFile?.contains(where: { $0 > .space }) == true || color != nil else { return nil }

        // A vdir that has only a colour, or a name that is not valid text, goes by the name of its folder.
        name = firstLine(ofFile: nameFile) ?? folder.split(separator: "/").last { $0 != "." }.map(String.init)
    }

    package static func readFile(_ path: String) -> [UInt8]? {
        FileSystem.kind(of: path) == .file ? try? FileSystem.read(path, limit: maxFileSize) : nil
    }

    static func isLabelFile(_ path: String) -> Bool {
        fileNames.contains(path.split(separator: "/").last ?? "")
    }

    /// Gives a calendar's properties the name and the colour, unless it has its own.
    func add(to properties: inout [ContentLine]) {
        let given = Set(properties.filter { !$0.value.trimmed.isEmpty }.map(\.name))

        if let name, given.isDisjoint(with: ["X-WR-CALNAME", "NAME"]) {
            properties.removeAll { $0.name == "X-WR-CALNAME" }
            properties.append(ContentLine("X-WR-CALNAME", text: name))
        }
        if let color, CalendarColor(color) != nil, given.isDisjoint(with: Self.colorProperties) {
            properties.append(ContentLine(Self.colorProperties[0], text: color))
        }
    }

    private static func firstLine(of text: String) -> String? {
        let line = String(text.trimmingPrefix("\u{FEFF}").prefix { !$0.isNewline }).trimmed
        return line.isEmpty ? nil : line
    }
}

/// Finds the label of each folder once.
struct FolderLabels {
    let encoding: String?
    /// Gives the file at a path, if there is one.
    let read: (String) -> [UInt8]?
    private(set) var known: [String: FolderLabel?] = [:]

    mutating func label(ofFileAt path: String) -> FolderLabel? {
        let folder = FileSystem.folder(containing: path)
        if let label = known[folder] {
            return label
        }

        let label = FolderLabel(of: folder, encoding: encoding, read: read)
        known[folder] = .some(label)
        return label
    }
}
