import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.ja.JapaneseTokenizer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.analysis.tokenattributes.*;
import org.apache.lucene.util.QueryBuilder;

/** Loads a Solr synonym file as docs/export.md advises, builds each query and prints its tokens. */
public class LoadSynonyms {
    static Analyzer analyzer(SynonymMap synonyms) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer tokenizer = new JapaneseTokenizer(null, true, JapaneseTokenizer.Mode.NORMAL);
                TokenStream stream = new LowerCaseFilter(tokenizer);
                return new TokenStreamComponents(
                    tokenizer, synonyms == null ? stream : new SynonymGraphFilter(stream, synonyms, true));
            }
        };
    }

    public static void main(String[] arguments) throws Exception {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer(null));
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
        Analyzer expanding = analyzer(parser.build());
        QueryBuilder builder = new QueryBuilder(expanding);
        for (String query : Files.readAllLines(Path.of(arguments[1]))) {
            builder.createBooleanQuery("", query);
            builder.createPhraseQuery("", query);
            List<String> tokens = new ArrayList<>();
            try (TokenStream stream = expanding.tokenStream("", query)) {
                CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
                stream.reset();
                while (stream.incrementToken()) tokens.add(term.toString());
            }
            System.out.write((String.join(" ", tokens) + "\n").getBytes("UTF-8"));
        }
        System.out.flush();
    }
}
