import java.nio.file.*;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene reads from a Solr synonym file, with terms left whole. */
public class ParseSynonyms {
    public static void main(String[] arguments) throws Exception {
        StringBuilder mappings = new StringBuilder();
        new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef input, CharsRef output, boolean keepsInput) {
                mappings.append(input).append('\u0001').append(output).append('\n');
            }
        }.parse(Files.newBufferedReader(Path.of(arguments[0])));
        System.out.write(mappings.toString().getBytes("UTF-8"));
        System.out.flush();
    }
}
