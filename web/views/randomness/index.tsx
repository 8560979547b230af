import type { VNode } from 'preact';
import { Heading } from '../../components/Card.tsx';

export default function Randomness(): VNode {
  return <Heading title="Does it look random?" />;
}
