import CalSupport
import Foundation
import TestSupport
import Testing

struct FileSystemTests {
    @Test func failedReplacementLeavesTheOldFileAndNothingElse() throws {
        let folder = try ScratchFolder()
        let path = try folder.write("old", to: "a.ics").path
        #expect(throws: CancellationError.self) {
            try FileSystem.replace(path) { file in
                try file.write([1, 2, 3])
                throw CancellationError()
            }
        }
        #expect(try FileSystem.read(path, limit: 10) == Array("old".utf8))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.url.path) == ["a.ics"])
    }

    @Test func listingSkipsHiddenFilesAndSurvivesALoop() throws {
        let folder = try ScratchFolder()
        for name in ["b/c.ics", "a.ics", ".hidden.ics"] { try folder.write("", to: name) }
        try FileManager.default.createSymbolicLink(at: folder["b/loop"], withDestinationURL: folder.url)
        #expect(try FileSystem.files(below: folder.url.path) == [folder["a.ics"].path, folder["b/c.ics"].path])
    }
}
