'use client';

import { generateKey, seal } from 'cipherbench';
import { useEffect, useState } from 'react';
import { survey } from '../survey.js';

export default function Page() {
  const [answers, setAnswers] = useState();
  useEffect(() => {
    survey().catch(String).then(setAnswers);
  }, []);
  // The length is worked out on the server too.
  return (
    <main>
      <p>A box of {String(seal(generateKey(), new Uint8Array(2)).length)} bytes</p>
      {answers && <output>{answers}</output>}
    </main>
  );
}
